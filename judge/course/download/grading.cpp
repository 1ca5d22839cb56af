#include "judge/course/download/grading.hpp"

#include <algorithm>

#include "judge/base/digest.hpp"
#include "judge/base/error.hpp"
#include "judge/base/parallel.hpp"
#include "judge/course/download/rows.hpp"
#include "judge/course/term_marking.hpp"

namespace judge::course {
namespace {

struct TeamJob {
  const Task* task;
  Team team;
  std::vector<GradeRow> rows;
};

// Teams are assigned to shards by a hash, so that a new student moves nobody to a CI job that
// has not cached their results.
bool is_in_shard(const Team& team, const Sheet& sheet) {
  return std::stoi(base::digest({team.front()}).substr(0, 6), nullptr, 16) % sheet.shards == sheet.shard - 1;
}

// Jobs are ordered by assignment, so that later assignments find the first one's builds in the cache.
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

}  // namespace

std::size_t count_teams(const Plan& plan) { return jobs_of(plan).size(); }

void grade_class(Plan& plan, engine::Engine& engine, const std::stop_token& stop, const OnMarked& on_marked) {
  std::vector<TeamJob> jobs = jobs_of(plan);
  // With fewer teams than slots, the tests of one may as well run side by side.
  const engine::JudgeOptions options{.parallel = std::ssize(jobs) < engine.jobs() ? 0 : 1};
  DownloadAttempts download(plan.students, plan.tasks,
                            [&](const model::Pack& pack, const model::Submission& submission) {
                              return engine.judge(pack, submission, options);
                            });
  TermMarking term(plan.course, [&](const Assignment& assignment) {
    const auto is_it = [&](const Task& task) { return task.assignment.name == assignment.name; };
    return std::ranges::any_of(plan.tasks, is_it) ? &download : nullptr;
  });
  base::for_each_parallel(jobs.size(), engine.jobs(), [&](std::size_t i) {
    if (stop.stop_requested()) throw base::Interrupted();
    TeamJob& job = jobs[i];
    const TeamMarks marks = term.mark(job.task->assignment, job.team);
    job.rows = rows_of(marks, plan, *job.task, download);
    on_marked(job.rows, marks.choice ? &marks.result() : nullptr);
  });
  for (TeamJob& job : jobs) std::ranges::move(job.rows, std::back_inserter(plan.sheet.rows));
  sort_rows(plan.sheet);
}

}  // namespace judge::course
