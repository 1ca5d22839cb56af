#include "judge/engine/trial/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <variant>

#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"

namespace judge::engine {
namespace {

using sandbox::Limit;

std::string in_seconds(sandbox::Duration time) {
  return base::format_number(std::chrono::duration<double>(time).count()) + " s";
}

std::string describe_signal(int number) {
  const char* name = ::sigabbrev_np(number);
  const char* meaning = ::sigdescr_np(number);
  if (number == SIGSEGV)
    meaning = "a bad memory access: an index out of range, or a null or dangling pointer";
  if (number == SIGABRT) meaning = "an abort: a failed assertion, or an exception that nothing caught";
  if (number == SIGFPE) meaning = "an arithmetic error, usually an integer division by zero";
  if (number == SIGSYS) meaning = "a system call of another architecture";
  return name == nullptr ? fmt::format("signal {}", number) : fmt::format("SIG{} ({})", name, meaning);
}

Decision because(model::JudgeReason reason, std::string message) {
  return {model::verdict_of(reason), reason, std::move(message)};
}

Decision of_ruling(const oracles::Ruling& ruling) {
  constexpr std::array verdicts{model::Verdict::AC, model::Verdict::WA, model::Verdict::RV,
                                model::Verdict::RTE};
  return {verdicts.at(static_cast<int>(ruling.kind)), model::Reason::from_word(ruling.reason), ruling.message,
          ruling.marks};
}

// Whether the text that was ruled on came before the program broke a limit. CPU time and memory are checked
// only now and then, so text that came after the last passed check counts as too late.
bool sent_within_limits(const sandbox::Outcome& outcome, std::optional<sandbox::Clock::time_point> heard_at) {
  return heard_at && ((outcome.breach != Limit::cpu && outcome.breach != Limit::memory) ||
                      *heard_at <= outcome.within_limits_at);
}

std::string what_was_due(const Evidence& evidence) {
  if (evidence.ruling && evidence.ruling->kind == oracles::Ruling::Kind::accepted) {
    return " Its answer was right, but it must also end cleanly.";
  }
  return evidence.awaited.empty() ? "" : " The judge was waiting for " + evidence.awaited + ".";
}

Decision of_breach(const Evidence& evidence, const Circumstances& circumstances) {
  const sandbox::Outcome& outcome = evidence.outcome;
  const std::string what =
      "The program " + describe_ending(outcome, circumstances.limits) + "." + what_was_due(evidence);
  switch (*outcome.breach) {
    case Limit::cpu:
      return because(model::JudgeReason::cpu_time, what + " Look for an endless loop, or a faster method.");
    case Limit::wall:
      return because(model::JudgeReason::wall_time,
                     what + " It used only " + in_seconds(outcome.usage.cpu) +
                         " of CPU time, so it was asleep or waiting. To flush, " +
                         circumstances.language.flush + ".");
    case Limit::memory:
      return because(model::JudgeReason::memory, what + " Endless recursion does this too.");
    case Limit::output:
      return because(model::JudgeReason::output, what + " Look for a loop that prints for ever.");
    case Limit::error_output:
      return because(model::JudgeReason::error_output, what + " Print less while debugging.");
    default: return because(model::JudgeReason::scratch, what);
  }
}

// Returns MLE if there is evidence that the crash came from a lack of memory. An exit status or a signal
// alone is no evidence: exit(137) and a failed assertion stay run-time errors.
std::optional<Decision> memory_refused(const sandbox::Outcome& outcome, const Circumstances& circumstances) {
  const std::string limit =
      base::format_bytes(circumstances.limits.memory - circumstances.language.memory_overhead);
  const auto refusal = [&](model::JudgeReason reason, const std::string& what) {
    return because(reason, fmt::format("{}; the memory limit is {}.", what, limit));
  };
  if (outcome.refused.allocation > 0) {
    return refusal(model::JudgeReason::allocation_refused,
                   "The program asked for " + base::format_bytes(outcome.refused.allocation) + " at once");
  }
  const auto* signaled = std::get_if<sandbox::Signaled>(&outcome.ending);
  if (signaled != nullptr && signaled->number == SIGSEGV &&
      circumstances.static_size() > circumstances.limits.memory) {
    return refusal(model::JudgeReason::static_size,
                   "The program's global arrays take " + base::format_bytes(circumstances.static_size()));
  }
  if (!printed_any(outcome, circumstances.language.out_of_memory)) return std::nullopt;
  return refusal(model::JudgeReason::allocation_refused, "The program ran out of memory");
}

Decision of_crash(const Evidence& evidence, const Circumstances& circumstances) {
  const sandbox::Outcome& outcome = evidence.outcome;
  if (auto refused = memory_refused(outcome, circumstances)) return *refused;
  std::string message =
      "The program " + describe_ending(outcome, circumstances.limits) + "." + what_was_due(evidence);
  if (printed_any(outcome, {"stack overflow", "Stack overflow", "StackOverflow", "RecursionError",
                            "Maximum call stack"}))
    message += " Its stack overflowed: look for recursion that never ends.";
  message += model::advice_on(outcome.error_text, circumstances.language);
  if (outcome.refused.process)
    message += " It tried to start another process; a submission may only start threads.";
  if (outcome.refused.task)
    message += fmt::format(" It tried to have more than {} threads.", circumstances.limits.tasks);
  return because(std::holds_alternative<sandbox::Signaled>(outcome.ending) ? model::JudgeReason::signal
                                                                           : model::JudgeReason::exit_code,
                 message);
}

Decision of_stall(const Evidence& evidence, const model::Language& language) {
  if (evidence.stall == Evidence::Stall::unread) {
    return because(
        model::JudgeReason::unread_replies,
        "The program kept writing and never read the judge's replies. Read each reply before you go on.");
  }
  std::string message =
      fmt::format("The program waited to read while the judge was waiting for {}.", evidence.awaited);
  if (!evidence.unfinished_line.empty()) {
    message += fmt::format(" It had sent {} without a newline; end each line with one.",
                           base::quote(evidence.unfinished_line));
  } else {
    message += fmt::format(
        " If it did print, the line is still in its buffer: {}. Otherwise it reads one line too many.",
        language.flush);
  }
  return because(model::JudgeReason::idle, message);
}

}  // namespace

bool printed_any(const sandbox::Outcome& outcome, const std::vector<std::string>& signs) {
  return std::ranges::any_of(
      signs, [&](const std::string& sign) { return outcome.error_text.find(sign) != std::string::npos; });
}

std::string describe_ending(const sandbox::Outcome& outcome, const sandbox::Limits& limits) {
  if (!outcome.breach) {
    if (const auto* exited = std::get_if<sandbox::Exited>(&outcome.ending))
      return fmt::format("exited with status {}", exited->code);
    const auto* signaled = std::get_if<sandbox::Signaled>(&outcome.ending);
    return signaled != nullptr ? "was killed by " + describe_signal(signaled->number) : "was stopped";
  }
  const std::array limit{in_seconds(limits.cpu) + " of CPU time",
                         in_seconds(limits.wall) + " on the clock",
                         base::format_bytes(limits.memory) + " of memory",
                         base::format_bytes(limits.output) + " of output",
                         base::format_bytes(limits.error_output) + " on stderr",
                         fmt::format("{} or {} files of scratch space", base::format_bytes(limits.scratch),
                                     limits.scratch_files)};
  return "went over its limit of " + limit.at(static_cast<int>(*outcome.breach));
}

Decision decide(const Evidence& evidence, const Circumstances& circumstances) {
  const sandbox::Outcome& outcome = evidence.outcome;
  const bool rejected = evidence.ruling && evidence.ruling->kind != oracles::Ruling::Kind::accepted;
  if (!evidence.oracle_failure.empty())
    return because(model::JudgeReason::oracle_failed, evidence.oracle_failure);
  if (rejected && sent_within_limits(outcome, evidence.heard_at)) return of_ruling(*evidence.ruling);
  if (evidence.earned && !rejected && sent_within_limits(outcome, evidence.earned_at))
    return of_ruling(*evidence.earned);
  if (outcome.breach) return of_breach(evidence, circumstances);
  if (!outcome.exited_with(0) && !std::holds_alternative<sandbox::Stopped>(outcome.ending))
    return of_crash(evidence, circumstances);
  if (evidence.stall != Evidence::Stall::none) return of_stall(evidence, circumstances.language);
  if (!evidence.ruling || (rejected && !evidence.awaited.empty())) {
    return because(model::JudgeReason::early_exit, "The program ended with the dialogue unfinished." +
                                                       what_was_due(evidence) +
                                                       (rejected ? " " + evidence.ruling->message : ""));
  }
  return of_ruling(*evidence.ruling);
}

std::string last_output(std::string_view printed) {
  constexpr std::size_t kMost = 400;
  printed = base::trim(printed);
  if (printed.size() <= kMost) return std::string(printed);
  const std::size_t line = printed.find('\n', printed.size() - kMost);
  return std::string(base::trim(printed.substr(line != std::string::npos ? line : printed.size() - kMost)));
}

}  // namespace judge::engine
