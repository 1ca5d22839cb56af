#include "judge/course/download/grading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <future>

#include "judge/base/digest.hpp"
#include "judge/base/error.hpp"
#include "judge/base/words.hpp"
#include "judge/course/download/rows.hpp"
#include "judge/report/class/pages.hpp"
#include "judge/report/class/progress.hpp"
#include "judge/report/class/results_file.hpp"

namespace judge {
namespace {

struct TeamJob {
  const Task* task;
  Team team;
  std::vector<GradeRow> rows;
};

// By a hash, so that a newcomer moves nobody to a CI job whose cache does not know them.
bool is_in_shard(const Team& team, const Sheet& sheet) {
  return std::stoi(digest({team.front()}).substr(0, 6), nullptr, 16) % sheet.shards == sheet.shard - 1;
}

// Assignment by assignment, so that the second finds the first one's builds in the cache.
std::vector<TeamJob> jobs_of(const Plan& plan) {
  std::vector<TeamJob> jobs;
  for (const Task& task : plan.tasks) {
    for (const Sender& student : plan.students) {
      Team team = team_of(task.assignment, student.person.id);
      if (team.front() == student.person.id && is_in_shard(team, plan.sheet))
        jobs.push_back({&task, std::move(team)});
    }
  }
  return jobs;
}

class FeedbackPaths {
 public:
  explicit FeedbackPaths(const Plan& plan) {
    std::vector<std::string> names;
    names.reserve(plan.students.size());
    for (const Sender& student : plan.students) names.push_back(student.person.id);
    students_ = safe_file_names(names);
    names.clear();
    for (const Task& task : plan.tasks) names.push_back(task.assignment.name);
    folders_ = safe_file_names(names);
  }

  std::string of(const GradeRow& row) const {
    return fmt::format("feedback/{}{}.html", folders_.size() > 1 ? folders_.at(row.assignment) + "/" : "",
                       students_.at(row.student.id));
  }

 private:
  std::map<std::string, std::string> students_;
  std::map<std::string, std::string> folders_;
};

void store(Marked& marked, const FeedbackPaths& paths, const fs::path& work) {
  if (!marked.result) return;
  const std::string result_file = store_result(work, *marked.result);
  for (GradeRow& row : marked.rows) {
    row.result_file = result_file;
    row.feedback = paths.of(row);
    write_file(work / row.feedback, feedback_page(row, *marked.result));
  }
}

}  // namespace

void grade_class(Plan& plan, Engine& engine, const fs::path& work, const std::stop_token& stop) {
  std::vector<TeamJob> jobs = jobs_of(plan);
  const FeedbackPaths paths(plan);
  // With fewer teams than slots, the tests of one may as well run side by side.
  const JudgeOptions options{.parallel = std::ssize(jobs) < engine.jobs() ? 0 : 1};
  const auto judge = [&](const Pack& pack, const Submission& submission) {
    return engine.judge(pack, submission, options);
  };
  BatchProgress progress(jobs.size());
  std::atomic<std::size_t> next = 0;
  const auto work_through = [&] {
    try {
      for (std::size_t i = next++; i < jobs.size(); i = next++) {
        if (stop.stop_requested()) throw Interrupted();
        Marked marked = mark_team(plan, *jobs[i].task, jobs[i].team, judge);
        store(marked, paths, work);
        progress.advance(marked.rows[0].tests_run.empty());
        jobs[i].rows = std::move(marked.rows);
      }
    } catch (...) {
      next = jobs.size();
      throw;
    }
  };
  std::vector<std::future<void>> workers(engine.jobs());
  for (auto& worker : workers) worker = std::async(std::launch::async, work_through);
  for (auto& worker : workers) worker.get();
  for (TeamJob& job : jobs) std::ranges::move(job.rows, std::back_inserter(plan.sheet.rows));
  sort_rows(plan.sheet);
}

}  // namespace judge
