// `judge init` is in both programs: judge-server takes it when --server is given.
#pragma once

#include "judge/cli/command.hpp"
#include "judge/tools/authoring/starter.hpp"

namespace judge::cli {

inline Command init_command_with(tools::StarterRequest& request, std::string& server, std::string& token,
                                 std::function<int()> action) {
  return {.name = "init",
          .summary = "Start a submission: write the statement and starter code",
          .footer =
              "Examples:\n  judge init mouse --language python submission/\n  judge init mouse --server "
              "https://judge.example.edu",
          .options = {{"PROBLEM", "", "A name from `judge problems` or the server, or a pack's folder",
                       &request.problem, true},
                      {"FOLDER", "", "Where to write (default: the problem's name)", &request.folder},
                      {"--language", "L", "The starter's language (default: Python, if the problem takes it)",
                       &request.language},
                      {"--server", "URL", "Fetch the problem's handout from this daemon", &server},
                      {"--token", "TOKEN",
                       "With --server: your token; else $JUDGE_TOKEN, or the one remembered", &token}},
          .action = std::move(action)};
}

}  // namespace judge::cli
