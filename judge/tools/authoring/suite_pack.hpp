// Makes a pack of an instructor's unit tests and solution.
#pragma once

#include "judge/engine/engine.hpp"

namespace judge::tools {

struct SuiteRequest {
  std::string tests;
  std::string solution;
  std::string starter;
  Words flags;
  Words libraries;
  bool same_process = false;
  bool include_disabled = false;
};

struct SuitePack {
  Words lines;           // what was found and done
  std::string failures;  // of the solution, if any
};

// Writes the pack even if the solution fails some cases. Throws UserError or PackError, and then writes
// nothing.
SuitePack write_suite_pack(const engine::EngineOptions& options, const SuiteRequest& request,
                           const fs::path& folder);

}  // namespace judge::tools
