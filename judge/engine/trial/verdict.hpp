// Decides a test's verdict. That is a pure function of what the dialogue showed and how the program ended,
// never of which process happened to exit first. docs/verdicts.md lists the rules.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "judge/model/language/language.hpp"
#include "judge/model/result/verdict.hpp"
#include "oracles/oracle.hpp"
#include "sandbox/outcome.hpp"

namespace judge::engine {

struct Evidence {
  enum class Stall { none, idle, unread };  // why the judge stopped a program that could not go on

  std::string oracle_failure;  // empty unless the oracle crashed or overran its own limits
  std::optional<oracles::Ruling> ruling;
  // When the last text that the ruling rests on arrived; none if it rests on the end of the output.
  std::optional<sandbox::Clock::time_point> heard_at;
  std::optional<oracles::Ruling> earned;
  sandbox::Clock::time_point earned_at;
  std::string awaited;          // what the oracle wanted next, if it was still waiting
  std::string unfinished_line;  // output after the last newline
  Stall stall = Stall::none;
  sandbox::Outcome outcome;
};

struct Circumstances {
  sandbox::Limits limits;
  const model::Language& language;
  std::function<std::uint64_t()> static_size;  // called only after a crash
};

struct Decision {
  model::Verdict verdict = model::Verdict::AC;
  model::Reason reason;
  std::string message;
  double marks = 1;
};

Decision decide(const Evidence& evidence, const Circumstances& circumstances);

// Whether its stderr holds one of these texts.
bool printed_any(const sandbox::Outcome& outcome, const std::vector<std::string>& signs);

// "was killed by SIGSEGV (...)", "exited with status 3", "went over its limit of ...".
std::string describe_ending(const sandbox::Outcome& outcome, const sandbox::Limits& limits);

// The last few lines that a failed program of the pack's printed, for a message.
std::string last_output(std::string_view printed);

}  // namespace judge::engine
