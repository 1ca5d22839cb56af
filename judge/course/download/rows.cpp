#include "judge/course/download/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "judge/base/error.hpp"
#include "judge/base/words.hpp"
#include "judge/course/download/upload.hpp"
#include "judge/engine/score/scoring.hpp"

namespace judge {
namespace {

class TeamMarker {
 public:
  TeamMarker(const Plan& plan, const Task& task, const Team& team)
      : plan_(plan),
        task_(task),
        assignment_(task.assignment),
        team_(team),
        uploads_(uploads_of(plan, team)) {}

  Marked mark(const std::function<Result(const Pack&, const Submission&)>& judge) {
    shared_.assignment = assignment_.name;
    check_sections();
    if (uploads_.empty()) return {rows(std::nullopt, true)};
    const auto score = [&](std::size_t i) {
      const Result& result = results_[i] = judged(*uploads_[i], judge);
      for (const TestResult& test : result.tests)
        ++(test.cached ? shared_.tests_cached : shared_.tests_run[test.ran_because]);
      Score earned = score_of(result, assignment_);
      earned.is_program = result.reason != kUnreadable;
      return earned;
    };
    const Choice choice = choose_attempt(attempts(), score, assignment_, team_, plan_.zone);
    const Upload& upload = *uploads_[choice.attempt];
    Result& result = results_[choice.attempt];
    summarise(result, shared_);
    for (const Flag& flag : result.flags) {
      shared_.flags.push_back(
          {flag.rule,
           flag.file.empty() ? flag.message : fmt::format("{}:{}: {}", flag.file, flag.line, flag.message)});
    }
    for (const Part& part : upload.parts)
      shared_.files.push_back(part.path.lexically_relative(plan_.download.root));
    explain_choice(choice);
    explain_time(upload, choice);
    const bool complete = has_required_files(upload);
    return {rows(choice, complete), std::move(result)};
  }

 private:
  Result judged(const Upload& upload,
                const std::function<Result(const Pack&, const Submission&)>& judge) const {
    try {
      return judge(task_.pack, load_upload(upload));
    } catch (const UserError& error) {
      return unreadable_submission(task_.pack, error.what());
    } catch (const std::exception& error) {
      return judge_error(task_.pack.name, upload.damage.empty() ? "host_error" : "damaged_download",
                         error.what());
    }
  }

  // One partner's attempt numbers say nothing about the other's.
  std::vector<Attempt> attempts() const {
    const auto senders =
        std::ranges::count_if(team_, [&](const auto& id) { return !plan_.student(id).uploads.empty(); });
    std::vector<Attempt> all;
    all.reserve(uploads_.size());
    for (const Upload* upload : uploads_)
      all.push_back({upload->attempt.time, senders > 1 ? 0 : upload->attempt.number});
    return all;
  }

  void check_sections() {
    std::set<std::string> sections;
    for (const std::string& id : team_) sections.insert(plan_.student(id).person.section);
    sections.erase("");
    if (sections.size() < 2) return;
    shared_.flags.push_back({"partner_sections", fmt::format("The partners are in different sections: {}.",
                                                             fmt::join(sections, ", "))});
  }

  void explain_choice(const Choice& choice) {
    if (uploads_.size() < 2 || !choice.score.raw) return;
    const bool unordered =
        std::ranges::any_of(attempts(), [](const Attempt& one) { return !one.time && one.number == 0; });
    const char* why = assignment_.due ? "the last one on time" : "the last";
    if (choice.lateness.by.count() > 0) why = "a late one, worth most after its penalty,";
    if (assignment_.best_attempt) why = "the best";
    if (unordered) why = "the best, as their order is not known,";
    shared_.notes.push_back(fmt::format("Of {} attempts, {} counts.", uploads_.size(), why));
    for (const auto& [i, result] : results_) {
      if (i == choice.attempt || result.reason != kUnreadable) continue;
      shared_.flags.push_back(
          {"attempt", "Another attempt held no program, and was passed over: " + result.message});
    }
  }

  void explain_time(const Upload& upload, const Choice& choice) {
    const std::optional<Time> due = deadline_of(assignment_, team_);
    if (due != assignment_.due)
      shared_.notes.push_back(fmt::format("The deadline was extended to {}.", plan_.zone.format(*due)));
    if (!upload.attempt.time) {
      if (due || upload.marked_late) shared_.late = upload.marked_late ? "yes" : "unknown";
      if (upload.marked_late)
        shared_.flags.push_back(
            {"late", "Canvas marks it late but not by how much, so no penalty was taken; see --times."});
      return;
    }
    // Without a course file nobody has said which zone the site's clock is in.
    shared_.submitted =
        plan_.zone.format(*upload.attempt.time).substr(0, plan_.has_course ? std::string::npos : 19);
    const Lateness& late = choice.lateness;
    if (due) shared_.late = late.by.count() > 0 ? format_span(late.by) : "no";
    if (late.closed) {
      shared_.notes.push_back(
          fmt::format("Late by {}, which is after the last day for late work.", shared_.late));
    } else if (late.by.count() > 0) {
      shared_.notes.push_back(fmt::format("Late by {}: {}% of the {} is taken off.", shared_.late,
                                          format_number(late.percent),
                                          assignment_.late.of_score ? "score" : "points"));
    }
  }

  // A student who forgot the affidavit often sends it alone afterwards.
  bool has_required_files(const Upload& chosen) {
    if (assignment_.required_files.empty() || missing_files(assignment_, paths_in(chosen)).empty())
      return true;
    std::vector<std::string> paths;
    for (const Upload* upload : uploads_) std::ranges::copy(paths_in(*upload), std::back_inserter(paths));
    const std::vector<std::string> missing = missing_files(assignment_, paths);
    if (missing.empty()) {
      shared_.flags.push_back(
          {"required_file", "A required file came with another attempt than the one that counts."});
    } else {
      shared_.notes.push_back(fmt::format("Without {} the grade is zero.", join(missing, " and ")));
      std::vector<std::string> sent;
      for (std::size_t i = 0; i < std::min<std::size_t>(paths.size(), 8); ++i)
        sent.push_back(fs::path(paths[i]).filename());
      shared_.flags.push_back({"required_file", fmt::format("No file is named {}; the files are: {}.",
                                                            join(missing, " or "), join(sent, ", "))});
    }
    return missing.empty();
  }

  std::vector<GradeRow> rows(const std::optional<Choice>& choice, bool complete) const {
    std::vector<GradeRow> all;
    for (const std::string& id : team_) {
      const Sender& student = plan_.student(id);
      GradeRow& row = all.emplace_back(shared_);
      row.student = student.person;
      row.flags.insert(row.flags.end(), student.flags.begin(), student.flags.end());
      std::ranges::remove_copy(team_, std::back_inserter(row.partners), id);
      row.written = written_points_of(assignment_, id);
      row.out_of = assignment_.points ? assignment_.points : unreadable_submission(task_.pack, "").max_score;
      if (choice && choice->score.out_of) row.out_of = choice->score.out_of;
      if (row.out_of) *row.out_of += assignment_.written_points;
      if (!choice) continue;
      if (!row.partners.empty())
        row.notes.push_back(fmt::format("Shared with {}.", join(row.partners, " and ")));
      row.raw = choice->score.raw;
      if (row.raw) row.penalty = final_penalty(*choice, assignment_, id, complete);
      row.grade = final_grade(*choice, assignment_, id, complete);
      row.status = row.grade ? Status::graded : Status::awaiting_written;
      if (!choice->score.is_program) row.status = Status::unreadable;
      if (!row.raw) row.status = Status::judge_error;
    }
    return all;
  }

  const Plan& plan_;
  const Task& task_;
  const Assignment& assignment_;
  const Team& team_;
  std::vector<const Upload*> uploads_;
  std::map<std::size_t, Result> results_;  // by upload
  GradeRow shared_;                        // what all members' rows have alike
};

}  // namespace

std::vector<const Upload*> uploads_of(const Plan& plan, const Team& team) {
  std::vector<const Upload*> uploads;
  for (const std::string& id : team) {
    for (const Upload& upload : plan.student(id).uploads) uploads.push_back(&upload);
  }
  return uploads;
}

Marked mark_team(const Plan& plan, const Task& task, const Team& team,
                 const std::function<Result(const Pack&, const Submission&)>& judge) {
  return TeamMarker(plan, task, team).mark(judge);
}

}  // namespace judge
