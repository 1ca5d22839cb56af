#include "judge/report/class/feedback.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/digest.hpp"
#include "judge/base/words.hpp"
#include "judge/model/result/student_view.hpp"
#include "judge/report/class/pages.hpp"
#include "judge/report/class/results_file.hpp"

namespace judge {

FeedbackWriter::FeedbackWriter(const Plan& plan, fs::path work) : work_(std::move(work)) {
  std::vector<std::string> names;
  names.reserve(plan.students.size());
  for (const Sender& student : plan.students) names.push_back(student.person.id);
  students_ = safe_file_names(names);
  names.clear();
  for (const Task& task : plan.tasks) names.push_back(task.assignment.name);
  folders_ = safe_file_names(names);
}

void FeedbackWriter::write(std::vector<GradeRow>& rows, const Result& result) const {
  const std::string result_file = store_result(work_, result);
  const StudentResult shown = for_student(result);
  for (GradeRow& row : rows) {
    row.result_file = result_file;
    row.feedback =
        fmt::format("feedback/{}{}.html", folders_.size() > 1 ? folders_.at(row.assignment) + "/" : "",
                    students_.at(row.student.id));
    write_file(work_ / row.feedback, feedback_page(row, shown));
  }
}

std::map<std::string, std::string> safe_file_names(const std::vector<std::string>& ids) {
  std::map<std::string, int> alike;
  for (const std::string& id : ids) ++alike[lower_case(id)];
  std::map<std::string, std::string> names;
  for (const std::string& id : ids) {
    std::string name = id.substr(0, 80);
    std::ranges::replace_if(
        name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '.' && c != '@'; }, '_');
    if (name.starts_with('.') || name.starts_with('-')) name[0] = '_';
    names[id] = name == id && alike[lower_case(id)] == 1 ? name : name + "~" + digest({id}).substr(0, 8);
  }
  return names;
}

}  // namespace judge
