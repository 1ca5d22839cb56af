// Checks that a pack is sound: its inputs are valid, and each example gets the expected verdict.
#pragma once

#include <functional>
#include <optional>

#include "judge/engine/engine.hpp"

namespace judge::tools {

struct ExampleCheck {
  std::string name;  // "accepted/main.py"
  std::optional<model::Result> result;
  std::string skipped;  // why there is no result
  Words mismatches;
};

struct Verification {
  bool ok() const;

  std::string problem;
  std::optional<Seconds> time_limit;
  bool time_limit_inferred = false;
  std::size_t tests = 0;
  Words errors;  // of the pack's data and validators
  Words warnings;
  std::vector<ExampleCheck> examples;
};

// `on_stage` is told what is being done, from any thread but one at a time. Throws PackError where a part of
// the pack cannot be built or read.
Verification verify_pack(engine::Engine& engine, const model::Pack& pack,
                         const std::function<void(const std::string&)>& on_stage = {});

json::object to_json(const Verification& verification);

}  // namespace judge::tools
