// Judges a pack's example submissions, to verify it or to infer its time limit.
#pragma once

#include <functional>
#include <optional>

#include "judge/engine/engine.hpp"
#include "judge/model/pack/examples.hpp"

namespace judge::engine {

struct ExampleRun {
  std::optional<model::Result> result;
  std::string skipped;  // why there is no result: its language is unknown or not installed
};

// Throws SubmissionError.
model::Submission read_example(const model::Pack& pack, const model::Example& example);

ExampleRun judge_example(Engine& engine, const model::Pack& pack, const model::Example& example,
                         const JudgeOptions& options);

// Whether the program failed with an error that shows it to be written in this language.
bool shows_errors_of(const model::Language& language, const model::Result& result);

// The CPU time of the slowest example that must not time out, times the pack's multiplier, rounded up to a
// multiple of the pack's resolution. Throws PackError if no such example can run here.
Seconds infer_time_limit(Engine& engine, const model::Pack& pack);

}  // namespace judge::engine
