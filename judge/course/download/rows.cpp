#include "judge/course/download/rows.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "judge/base/unicode.hpp"
#include "judge/base/words.hpp"
#include "judge/course/explanation.hpp"
#include "judge/engine/score/scoring.hpp"

namespace judge::course {
namespace {

class RowWriter {
 public:
  RowWriter(const TeamMarks& marks, const Plan& plan, const Task& task)
      : marks_(marks), plan_(plan), task_(task), assignment_(task.assignment) {
    for (const Mark& mark : marks.members) team_.push_back(mark.student);
    shared_.assignment = assignment_.name;
    check_sections();
  }

  void describe_attempt(const Upload& upload) {
    for (const auto& [place, result] : marks_.results) {
      for (const model::TestResult& test : result.tests)
        ++(test.cached ? shared_.tests_cached : shared_.tests_run[test.ran_because]);
    }
    summarise(marks_.result(), shared_);
    for (const model::Flag& flag : marks_.result().flags) {
      shared_.flags.push_back(
          {flag.rule,
           flag.file.empty() ? flag.message : fmt::format("{}:{}: {}", flag.file, flag.line, flag.message)});
    }
    for (const Part& part : upload.parts)
      shared_.files.push_back(part.path.lexically_relative(plan_.download.root));
    flag_attempts(*marks_.choice);
    describe_time(upload, *marks_.choice);
    flag_required_files();
  }

  GradeRow row(const Mark& mark) const {
    const Sender& student = plan_.student(mark.student);
    GradeRow row = shared_;
    row.student = student.person;
    row.flags.insert(row.flags.end(), student.flags.begin(), student.flags.end());
    std::ranges::remove_copy(team_, std::back_inserter(row.partners), mark.student);
    row.notes = explain_mark(marks_, mark, assignment_, plan_.course.zone);
    if (assignment_.late_days > 0) row.late_days = mark.late_days.value_or(0);
    row.status = mark.status;
    row.raw = mark.raw;
    row.penalty = mark.penalty;
    row.written = mark.written;
    row.grade = mark.grade;
    row.out_of = grade_out_of(assignment_, engine::most_points(task_.pack));
    return row;
  }

 private:
  void check_sections() {
    std::set<std::string> sections;
    for (const std::string& id : team_) sections.insert(plan_.student(id).person.section);
    sections.erase("");
    if (sections.size() < 2) return;
    shared_.flags.push_back({"partner_sections", fmt::format("The partners are in different sections: {}.",
                                                             fmt::join(sections, ", "))});
  }

  void flag_attempts(const Choice& choice) {
    if (!have_an_order(marks_.attempts) && assignment_.max_attempts &&
        std::ssize(marks_.attempts) > *assignment_.max_attempts) {
      shared_.flags.push_back(
          {"attempt",
           "There are more attempts than the limit, but their order is not known, so all could count."});
    }
    if (!choice.score.raw) return;
    for (const auto& [i, result] : marks_.results) {
      if (i == choice.attempt || result.reason != model::JudgeReason::unreadable_submission) continue;
      shared_.flags.push_back(
          {"attempt", "Another attempt held no program, and was passed over: " + result.message});
    }
  }

  void describe_time(const Upload& upload, const Choice& choice) {
    const std::optional<Time> due = deadline_of(assignment_, team_);
    if (!upload.attempt.time) {
      if (due || upload.marked_late) shared_.late = upload.marked_late ? "yes" : "unknown";
      if (upload.marked_late)
        shared_.flags.push_back(
            {"late", "Canvas marks it late but not by how much, so no penalty was taken; see --times."});
      return;
    }
    // Without a course file the UTC offset is left out, because the site's time zone is unknown.
    shared_.submitted =
        plan_.course.zone.format(*upload.attempt.time).substr(0, plan_.has_course ? std::string::npos : 19);
    const Lateness& late = choice.lateness;
    if (due) shared_.late = late.by.count() > 0 ? format_span(late.by) : "no";
  }

  void flag_required_files() {
    if (marks_.needed_other_attempt) {
      shared_.flags.push_back(
          {"required_file", "A required file came with another attempt than the one that counts."});
    }
    const Words& missing = marks_.missing_files;
    if (missing.empty()) return;

    Words sent;
    for (const std::string& path : marks_.files_seen) {
      if (sent.size() < 8) sent.push_back(fs::path(path).filename());
    }
    const bool may_be_garbled =
        !base::is_ascii(base::join(missing, "")) && !base::is_ascii(base::join(marks_.files_seen, ""));
    shared_.flags.push_back(
        {"required_file", fmt::format("No file is named {}; the files are: {}.{}",
                                      base::join(missing, " or "), base::join(sent, ", "),
                                      may_be_garbled ? " If a name is garbled, see --encoding." : "")});
  }

  const TeamMarks& marks_;
  const Plan& plan_;
  const Task& task_;
  const Assignment& assignment_;
  Team team_;
  GradeRow shared_;  // what all members' rows have alike
};

}  // namespace

std::vector<GradeRow> rows_of(const TeamMarks& marks, const Plan& plan, const Task& task,
                              const DownloadAttempts& download) {
  RowWriter writer(marks, plan, task);
  if (marks.choice) writer.describe_attempt(download.upload(marks.counted()));
  std::vector<GradeRow> rows;
  rows.reserve(marks.members.size());
  for (const Mark& mark : marks.members) rows.push_back(writer.row(mark));
  return rows;
}

}  // namespace judge::course
