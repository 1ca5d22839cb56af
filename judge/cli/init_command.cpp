
#include <algorithm>
#include <memory>

#include "judge/cli/commands.hpp"
#include "judge/tools/authoring/starter.hpp"

namespace judge::cli {

Command init_command() {
  const auto flags = std::make_shared<tools::StarterRequest>();
  return {
      .name = "init",
      .summary = "Start a submission: write the statement and starter code",
      .footer = "Example:\n  judge init mouse --language python submission/",
      .options = {{"PROBLEM", "", "A name from `judge problems`, or a pack's folder", &flags->problem, true},
                  {"FOLDER", "", "Where to write (default: the problem's name)", &flags->folder},
                  {"--language", "L", "The starter's language (default: Python, if the problem takes it)",
                   &flags->language}},
      .action = [flags] {
        tools::start_submission(*flags);
        return 0;
      }};
}

}  // namespace judge::cli
