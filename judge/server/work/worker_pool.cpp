#include "judge/server/work/worker_pool.hpp"

#include <utility>

#include "judge/engine/score/scoring.hpp"
#include "judge/model/error.hpp"
#include "judge/server/client/client.hpp"
#include "judge/server/log.hpp"
#include "judge/server/serve.hpp"

namespace judge::server {
namespace {

constexpr std::chrono::milliseconds kRetryPause{500};

// Progress is a courtesy: it never fails a job, and after one failure it does not slow one either.
JudgeOptions reporting_options(const Job& job, Office& office) {
  const auto report = [&office, id = job.id, heard = std::make_shared<bool>(true)](const Step& step) {
    try {
      if (*heard) office.report(id, step);
    } catch (const std::exception&) {
      *heard = false;
    }
  };
  return {.language = job.language,
          .on_stage = [report](const std::string& stage) { report({.stage = stage}); },
          .on_test = [report](const TestResult& test, std::size_t /*position*/,
                              std::size_t total) { report({.test = test, .total = total}); }};
}

}  // namespace

void insist(const std::function<void()>& call, const std::stop_token& stop) {
  bool logged = false;
  const auto note = [&](const std::exception& error) {
    if (!std::exchange(logged, true)) log_error("retrying", {{"error", error.what()}});
  };
  do {
    try {
      call();
      return;
    } catch (const HostError& error) {
      note(error);
    } catch (const SQLite::Exception& error) {
      note(error);
    }
  } while (pause_for(kRetryPause, stop));
  throw Interrupted{};
}

Crew::Crew(Workplace place, int size, const std::function<std::unique_ptr<Tickets>()>& make_tickets,
           std::stop_source leave)
    : place_(place), leave_(std::move(leave)) {
  for (int i = 0; i < size; ++i) {
    workers_.emplace_back([this, tickets = make_tickets()] {
      try {
        work(*tickets);
      } catch (const Interrupted&) {
        return;
      } catch (const std::exception&) {
        const std::lock_guard lock(mutex_);
        dismissal_ = std::current_exception();
        leave_.request_stop();
      }
    });
  }
}

Crew::~Crew() {
  leave_.request_stop();
  place_.abandon.request_stop();
}

void Crew::drain(std::chrono::milliseconds grace) {
  while (pause_for(std::chrono::hours(1), leave_.get_token())) {
  }
  const std::jthread timer([&](const std::stop_token& drained) {
    if (pause_for(grace, drained)) place_.abandon.request_stop();
  });
  workers_.clear();
  if (dismissal_) std::rethrow_exception(dismissal_);
}

void Crew::work(Tickets& tickets) {
  const std::stop_token leave = leave_.get_token();
  while (!leave.stop_requested()) {
    std::optional<Ticket> ticket;
    insist([&] { ticket = tickets.take(leave); }, leave);
    if (!ticket) continue;
    const Tickets::Outcome outcome = serve(*ticket);
    insist([&] { tickets.settle(outcome); }, place_.abandon.get_token());
  }
}

Tickets::Outcome Crew::serve(const Ticket& ticket) {
  const std::stop_token abandon = place_.abandon.get_token();
  try {
    std::optional<Job> job;
    insist([&] { job = place_.office.start(ticket.job); }, abandon);
    if (!job) return Tickets::Outcome::finished;
    Result result = ticket.hopeless ? gave_up(*job) : judge_job(*job);
    // Else a student would learn that someone has sent the very same code.
    for (TestResult& test : result.tests) test.cached = false;
    if (result.verdict == Verdict::JE) {
      log_error("job_failed",
                {{"job", job->id}, {"try", ticket.earlier_tries + 1}, {"error", result.message}});
      if (!ticket.hopeless && ticket.earlier_tries + 1 < kMaxTries) return Tickets::Outcome::failed;
    }
    insist([&] { place_.office.finish(*job, result); }, abandon);
    return Tickets::Outcome::finished;
  } catch (const Interrupted&) {
    return Tickets::Outcome::interrupted;
  } catch (const std::exception& error) {
    const auto* refusal = dynamic_cast<const Refused*>(&error);
    if (ticket.hopeless || (refusal != nullptr && (refusal->status == 401 || refusal->status == 403))) throw;
    log_error("job_failed", {{"job", ticket.job}, {"error", error.what()}});
    return Tickets::Outcome::failed;
  }
}

Result Crew::judge_job(const Job& job) {
  try {
    std::string upload;
    insist([&] { upload = place_.office.upload(job.source); }, place_.abandon.get_token());
    const std::shared_ptr<const Pack> pack = place_.shelf.get(job.problem, job.pack);
    try {
      return place_.engine.judge(*pack, open_upload(job.filename, std::move(upload)),
                                 reporting_options(job, place_.office));
    } catch (const SubmissionError& error) {
      return unreadable_submission(*pack, error.what());
    }
  } catch (const std::exception& error) {
    return judge_error(job.problem, JudgeReason::worker_failed, error.what());
  }
}

}  // namespace judge::server
