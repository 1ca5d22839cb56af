// Makes cases until a program fails one, and then shrinks that case. docs/stress.md tells how.
#pragma once

#include "judge/engine/engine.hpp"

namespace judge::tools {

struct StressOptions {
  std::uint64_t seed = 0;
  Seconds search{10};
  std::string language;
  std::function<void(const std::string& stage)> on_stage;  // called from any thread, but one at a time
};

struct FoundCase {
  // By ending: the input, and an answer or settings if `judge run --input` needs them beside it.
  Files files;
  std::optional<std::string> answer;  // the right output, if the pack has such a thing
  std::string generator;              // the command that made the case, or the case that it was cut from
  bool is_cut = false;
  std::size_t first_bytes = 0;  // of the input that failed first
  bool is_smallest = true;      // false if the time for shrinking ran out
  model::Result result;         // on this case alone, with its whole dialogue
};

struct StressReport {
  std::string problem;
  std::uint64_t seed = 0;
  std::size_t cases = 0;  // different ones, tried in the search
  Seconds searched{};
  bool exhausted = false;  // the search ended because no new case came
  std::optional<FoundCase> found;
  Words notes;
};

// Throws UserError if the program does not build, or if the pack can make no cases; and PackError.
StressReport stress(engine::Engine& engine, model::Pack pack, const model::Submission& submission,
                    const StressOptions& options);

}  // namespace judge::tools
