#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/cli/commands.hpp"
#include "judge/model/language/language.hpp"
#include "judge/model/pack/catalog.hpp"
#include "judge/model/pack/pack.hpp"
#include "judge/model/submission/submission.hpp"
#include "judge/tools/authoring/starter.hpp"

namespace judge {

Command init_command() {
  const auto flags = std::make_shared<StarterRequest>();
  return {
      .name = "init",
      .summary = "Start a submission: write the statement and starter code",
      .footer = "Example:\n  judge init mouse --language python submission/",
      .options = {{"PROBLEM", "", "A name from `judge problems`, or a pack's folder", &flags->problem, true},
                  {"FOLDER", "", "Where to write (default: the problem's name)", &flags->folder},
                  {"--language", "L", "The starter's language (default: Python, if the problem takes it)",
                   &flags->language}},
      .action = [flags] {
        start_submission(*flags);
        return 0;
      }};
}

}  // namespace judge
