#include "judge/server/work/local_job_store.hpp"

#include "judge/server/log.hpp"

namespace judge::server {
namespace {

// Far above kMaxTries: most jobs that were running when the daemon died had nothing to do with it.
constexpr int kMaxCrashes = 20;

// Replays and stderr wait for the result; progress is sent again with every test.
Step without_bulk(Step step) {
  if (!step.test) return step;
  const TestResult& test = *step.test;
  step.test = TestResult{.name = test.name,
                         .verdict = test.verdict,
                         .reason = test.reason,
                         .message = test.message,
                         .cpu_ms = test.cpu_ms,
                         .wall_ms = test.wall_ms,
                         .memory_kib = test.memory_kib,
                         .marks = test.marks,
                         .score = test.score,
                         .secret = test.secret};
  return step;
}

}  // namespace

Result gave_up(const Job& job) {
  return judge_error(
      job.problem, JudgeReason::too_many_tries,
      "The judge was stopped each time that it tried this submission. See its log, then rejudge.");
}

void Bell::ring() {
  const std::lock_guard lock(mutex_);
  ++rings_;
  rung_.notify_all();
}

std::uint64_t Bell::rings() const {
  const std::lock_guard lock(mutex_);
  return rings_;
}

void Bell::wait(std::uint64_t heard, std::chrono::milliseconds most, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  rung_.wait_for(lock, stop, most, [&] { return rings_ != heard; });
}

std::optional<Job> HomeOffice::start(Id job) {
  const std::optional<StoredJob> stored = find_job(*database_.read(), job);
  if (!stored) return std::nullopt;
  if (stored->rejudge == 0) board_.begin(stored->submission);
  return stored->job;
}

std::string HomeOffice::blob(const std::string& hash) { return find_blob(*database_.read(), hash).value(); }

void HomeOffice::report(Id job, const Step& step) {
  const std::optional<StoredJob> stored = find_job(*database_.read(), job);
  if (stored && stored->rejudge == 0) board_.advance(stored->submission, without_bulk(step));
}

void HomeOffice::finish(const Job& job, const Result& result) {
  std::optional<StoredJob> stored;
  database_.write([&](Connection& db) { stored = finish_job(db, job.id, result, job.pack); });
  if (!stored) return;
  ++finished_;
  if (result.verdict == Verdict::JE) ++judge_errors_;
  board_.clear(stored->rejudge == 0 ? stored->submission : Board::kRejudges);
  bell_.ring();
  log_info("judged", {{"submission", stored->submission},
                      {"job", job.id},
                      {"rejudge", stored->rejudge},
                      {"problem", stored->job.problem},
                      {"verdict", verdict_code(result.verdict)}});
}

std::optional<Ticket> HomeTickets::take(const std::stop_token& stop) {
  const std::uint64_t heard = office_.bell().rings();
  office_.database().write([&](Connection& db) { held_ = claim_job(db); });
  if (held_) {
    return Ticket{held_->job.id, held_->failures,
                  held_->crashes >= kMaxCrashes || held_->failures >= kMaxTries};
  }
  office_.bell().wait(heard, std::chrono::minutes(1), stop);
  return std::nullopt;
}

void HomeTickets::settle(Outcome outcome) {
  if (outcome == Outcome::finished) return;
  if (held_->rejudge == 0) office_.board().clear(held_->submission);
  office_.database().write(
      [&](Connection& db) { release_job(db, held_->job.id, outcome == Outcome::failed); });
  office_.bell().ring();
}

}  // namespace judge::server
