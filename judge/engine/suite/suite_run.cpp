#include "judge/engine/suite/suite_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "judge/base/unicode.hpp"
#include "judge/engine/build/host_fault.hpp"
#include "judge/engine/trial/doubt.hpp"
#include "judge/engine/trial/trial.hpp"
#include "judge/engine/trial/verdict.hpp"

namespace judge::engine {
namespace {

using Status = CaseReport::Status;

model::TestResult failure(model::JudgeReason reason, std::string message) {
  return {.verdict = model::verdict_of(reason), .reason = reason, .message = std::move(message)};
}

// A framework's own limits go by the clock, so a busy machine can break them.
bool timed_out_waiting(const CaseReport& report) {
  return report.status == Status::timed_out && report.waited > report.wall * kKeptWaiting;
}

model::TestResult result_of_report(const CaseReport& report) {
  switch (report.status) {
    case Status::passed: return {};
    case Status::raised: return failure(model::JudgeReason::exception, report.message);
    case Status::timed_out: return failure(model::JudgeReason::wall_time, report.message);
    case Status::skipped:
      return failure(model::JudgeReason::case_skipped,
                     "The case was skipped, so it earns nothing. " + report.message);
    default: return failure(model::JudgeReason::case_failed, report.message);
  }
}

bool ended_badly(const SessionReport& session, const SessionPlan& plan) {
  return !session.done || (plan.checks_memory && !session.outcome.exited_with(0));
}

class CaseRun {
 public:
  CaseRun(Slots& slots, const BuiltSuite& built, SessionPlan plan, const std::function<bool()>& abandoned)
      : slots_(slots), built_(built), plan_(std::move(plan)), abandoned_(abandoned) {}

  SuiteResults run() {
    for (bool more = true; more && (plan_.runs_the_others || !plan_.cases.empty());) {
      const std::size_t known = results_.size();
      more = take(sure_session()) && results_.size() > known;
      if (plan_.runs_the_others) plan_.cases.clear();
      if (plan_.runs_the_others)
        std::ranges::transform(results_, std::back_inserter(plan_.cases), &CaseResult::which);
      if (!plan_.runs_the_others)
        std::erase_if(plan_.cases, [&](const model::SuiteCase& one) { return place_of_.contains(one.id); });
    }
    model::TestResult missing =
        failure(model::JudgeReason::case_skipped,
                "The framework did not find this case when it ran with the submission.");
    missing.flags.push_back(
        {"case_not_found",
         "A case was not found. If `judge verify` passes, the submission changed what the suite collects."});
    fail_pending("", "", missing);
    return {std::move(results_), operators_};
  }

 private:
  SessionReport session(Lease::Sharing sharing) const {
    Lease lease(slots_, sharing, abandoned_);
    return run_session(lease, built_, plan_);
  }

  Doubt doubt_in(const SessionReport& report) const {
    if (std::ranges::any_of(report.cases, timed_out_waiting)) return Doubt::time_out;
    return ended_badly(report, plan_)
               ? doubt_about({.outcome = report.outcome}, result_of_ending(report, "").verdict, report.limits)
               : Doubt::none;
  }

  SessionReport sure_session() {
    SessionReport report = session(Lease::Sharing::shared);
    if (doubt_in(report) == Doubt::ending) report = session(Lease::Sharing::shared);
    return doubt_in(report) == Doubt::time_out ? session(Lease::Sharing::alone) : report;
  }

  // `printed` is what the program printed in the case that it ended in.
  model::TestResult result_of_ending(const SessionReport& session, const std::string& printed) const {
    const Executable& program = built_.builds[0];
    Evidence evidence{.outcome = session.outcome};
    evidence.outcome.error_text += printed;
    const Decision decision = decide(evidence, {session.limits, program.language, [] { return 0; }});
    model::TestResult result{
        .verdict = decision.verdict, .reason = decision.reason, .message = decision.message};
    if (decision.reason == model::JudgeReason::early_exit)
      result.message = "The program exited with status 0 before the case had ended.";
    if (decision.reason == model::JudgeReason::wall_time)
      result.message = "The program " + describe_ending(session.outcome, session.limits) +
                       ". It was asleep or waiting for most of that time.";
    result.stderr_text = base::valid_utf8(evidence.outcome.error_text);
    rule_out_host_fault("the program", evidence.outcome, session.limits,
                        printed_any(evidence.outcome, program.language.out_of_stack));
    return result;
  }

  model::TestResult blamed_for_ending(const SessionReport& session, const std::string& printed) const {
    model::TestResult result = result_of_ending(session, printed);
    result.in_doubt = doubt_in(session) == Doubt::time_out || ended_as_if_told_to(session.outcome);
    return result;
  }

  // A case that is reported twice has passed only if it did so both times.
  void record(const model::SuiteCase& which, model::TestResult result) {
    if (!plan_.runs_the_others && std::ranges::count(plan_.cases, which.id, &model::SuiteCase::id) == 0)
      return;
    const auto [place, is_new] = place_of_.emplace(which.id, results_.size());
    if (is_new) return results_.push_back({which, std::move(result)});
    if (results_[place->second].result.verdict == model::Verdict::AC)
      results_[place->second].result = std::move(result);
  }

  bool is_pending(const model::SuiteCase& one, const std::string& scope) const {
    return one.id.starts_with(scope) && !place_of_.contains(one.id);
  }

  bool has_pending(const std::string& scope) const {
    return std::ranges::any_of(plan_.cases,
                               [&](const model::SuiteCase& one) { return is_pending(one, scope); });
  }

  bool ended_in_teardown(const SessionReport& session) const {
    return !session.done && !session.scope.empty() && !session.cases.empty() &&
           session.cases.back().which.id.starts_with(session.scope) && !has_pending(session.scope);
  }

  // An empty name stands for every file. Where the cases are not known yet, the file stands for them.
  void fail_pending(const std::string& file, const std::string& scope, const model::TestResult& result) {
    for (const model::SuiteCase& one : plan_.cases) {
      if ((file.empty() || one.file == file) && is_pending(one, scope)) record(one, result);
    }
    if (plan_.runs_the_others && result.reason != model::JudgeReason::case_skipped) {
      const std::string name = file.empty() ? "the suite" : file;
      record({name, name, file}, result);
    }
  }

  // Returns whether there may be cases left to run.
  bool take(const SessionReport& session) {
    operators_ = session.operators;
    const bool bad_ending = ended_badly(session, plan_);
    for (const CaseReport& report : session.cases) {
      const bool fails_at_exit = plan_.checks_memory && bad_ending && report.status == Status::passed;
      model::TestResult result = report.status == Status::unfinished || fails_at_exit
                                     ? blamed_for_ending(session, report.printed)
                                     : result_of_report(report);
      if (result.stderr_text.empty()) result.stderr_text = base::valid_utf8(report.printed);
      result.cpu_ms = as_milliseconds(report.cpu);
      result.wall_ms = as_milliseconds(report.wall);
      result.memory_kib = report.memory / 1024;
      result.in_doubt |= timed_out_waiting(report);
      record(report.which, std::move(result));
    }
    for (const BrokenFile& broken : session.broken) {
      model::TestResult result = failure(model::JudgeReason::import_error,
                                         broken.for_students.empty() ? broken.details : broken.for_students);
      result.hint = broken.for_students;
      fail_pending(broken.file, "", result);
    }
    if (ended_in_teardown(session)) {
      model::TestResult result = blamed_for_ending(session, session.cases.back().printed);
      result.message = "In the teardown after the case: " + result.message;
      record(session.cases.back().which, std::move(result));
    }
    if (session.done || !session.cases.empty() || !session.broken.empty()) return !session.done;
    model::TestResult result = blamed_for_ending(session, "");
    result.message =
        (session.loading ? "While it was being loaded: " : "Before the case began: ") + result.message;
    fail_pending(session.loading.value_or(""), has_pending(session.scope) ? session.scope : "", result);
    return true;
  }

  Slots& slots_;
  const BuiltSuite& built_;
  SessionPlan plan_;
  const std::function<bool()>& abandoned_;
  std::vector<CaseResult> results_;
  Words operators_;
  std::map<std::string, std::size_t> place_of_;  // in `results_`, by id
};

}  // namespace

SuiteResults run_cases(Slots& slots, const BuiltSuite& built, SessionPlan plan,
                       const std::function<bool()>& abandoned) {
  SuiteResults results = CaseRun(slots, built, std::move(plan), abandoned).run();
  if (std::ranges::any_of(results.cases,
                          [](const CaseResult& one) { return one.result.verdict != model::Verdict::AC; })) {
    for (const Executable& build : built.builds) build.require_whole();
  }
  return results;
}

}  // namespace judge::engine
