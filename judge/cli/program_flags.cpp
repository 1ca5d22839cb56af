#include "judge/cli/program_flags.hpp"

#include <fmt/format.h>

#include "judge/base/escape.hpp"
#include "judge/model/pack/catalog.hpp"

namespace judge::cli {

std::vector<Option> ProgramFlags::around(const std::vector<Option>& options) {
  std::vector<Option> all{
      {"PATH", "", "A source file, a folder or an archive", &path, true},
      {"--problem", "NAME|DIR", "The problem, if the submission or its folder does not say", &problem}};
  all.insert(all.end(), options.begin(), options.end());
  all.push_back({"--language", "L", "The language, if the file endings do not say", &language});
  return engine.after(std::move(all));
}

fs::path ProgramFlags::pack_for(const model::Submission& submission) const {
  if (!problem.empty()) return model::find_pack(problem);
  if (submission.problem.empty()) return model::guess_pack(submission.files, path);
  return model::find_pack(submission.problem,
                          fs::is_directory(path) ? fs::path(path) : fs::path(path).parent_path());
}

engine::EngineOptions ProgramFlags::engine_options(const std::stop_token& stop) const {
  engine::EngineOptions options = engine.with(stop);
  options.hidden = {path, fs::absolute(path).parent_path()};
  return options;
}

std::string ProgramFlags::command_line(const std::string& name) const {
  std::string command =
      fmt::format("judge {} {}", name, base::shell_word(path.starts_with('-') ? "./" + path : path));
  const auto add = [&](const char* option, const std::string& value) {
    if (!value.empty()) command += fmt::format(" {} {}", option, base::shell_word(value));
  };
  add("--problem", problem);
  add("--language", language);
  add("--sandbox", engine.sandbox);
  return command;
}

}  // namespace judge::cli
