// The options that say which program is judged on which problem, as `run` and `stress` have them.
#pragma once

#include "judge/cli/engine_options.hpp"

namespace judge::cli {

struct ProgramFlags {
  std::string path;
  std::string problem;
  std::string language;
  EngineFlags engine;

  // The path and the problem, then the command's own options, then the rest.
  std::vector<Option> around(const std::vector<Option>& options);

  // Throws UserError with the choices.
  fs::path pack_for(const model::Submission& submission) const;

  engine::EngineOptions engine_options(const std::stop_token& stop) const;

  // "judge NAME PATH --problem P", for a shell.
  std::string command_line(const std::string& name) const;
};

}  // namespace judge::cli
