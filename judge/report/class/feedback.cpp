#include "judge/report/class/feedback.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/digest.hpp"
#include "judge/base/words.hpp"
#include "judge/model/result/student_view.hpp"
#include "judge/report/class/pages.hpp"
#include "judge/report/class/results_file.hpp"

namespace judge::report {

FeedbackWriter::FeedbackWriter(const course::Plan& plan, fs::path work) : work_(std::move(work)) {
  std::vector<std::string> names;
  names.reserve(plan.students.size());
  for (const course::Sender& student : plan.students) names.push_back(student.person.id);
  students_ = safe_file_names(names);
  names.clear();
  for (const course::Task& task : plan.tasks) names.push_back(task.assignment.name);
  folders_ = safe_file_names(names);
}

void FeedbackWriter::write(std::vector<course::GradeRow>& rows, const model::Result& result) const {
  const std::string result_file = store_result(work_, result);
  const model::StudentResult shown = model::for_student(result);
  for (course::GradeRow& row : rows) {
    row.result_file = result_file;
    row.feedback =
        fmt::format("feedback/{}{}.html", folders_.size() > 1 ? folders_.at(row.assignment) + "/" : "",
                    students_.at(row.student.id));
    base::write_file(work_ / row.feedback, feedback_page(row, shown));
    write_staff_page(work_, row, result);
  }
}

std::map<std::string, std::string> safe_file_names(const std::vector<std::string>& ids) {
  std::map<std::string, int> alike;
  for (const std::string& id : ids) ++alike[base::lower_case(id)];
  std::map<std::string, std::string> names;
  for (const std::string& id : ids) {
    std::string name = id.substr(0, 80);
    std::ranges::replace_if(
        name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '.' && c != '@'; }, '_');
    if (name.starts_with('.') || name.starts_with('-')) name[0] = '_';
    names[id] =
        name == id && alike[base::lower_case(id)] == 1 ? name : name + "~" + base::digest({id}).substr(0, 8);
  }
  return names;
}

}  // namespace judge::report
