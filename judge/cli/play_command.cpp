#include <unistd.h>

#include <algorithm>
#include <memory>

#include "judge/base/encoding.hpp"
#include "judge/base/error.hpp"
#include "judge/base/files.hpp"
#include "judge/base/places.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/interrupt.hpp"
#include "judge/tools/play/play.hpp"
#include "oracles/registry.hpp"

namespace judge::cli {
namespace {

struct PlayRequest {
  std::string puzzle;
  std::string input;
  std::uint64_t seed = 0;
  bool typed = false;
};

std::unique_ptr<oracles::Oracle> opponent(const tools::Game& game, const PlayRequest& request) {
  const oracles::Registration& oracle = *oracles::find_oracle(game.name);
  if (request.input.empty()) {
    const bool sample = request.seed == 0;
    return oracle.make(oracle.generate(sample ? 1 : request.seed)
                           .at(std::string(sample ? "sample/01.in" : game.seeded_test)));
  }
  if (request.seed != 0) throw base::UserError("give --input or --seed, not both");
  try {
    return oracle.make(base::clean_text(base::read_user_file(request.input)));
  } catch (const oracles::InputError& error) {
    throw base::UserError(error.in_file(request.input));
  }
}

int play_game(const PlayRequest& request) {
  const tools::Game& game = *std::ranges::find(tools::games, request.puzzle, &tools::Game::name);
  const std::unique_ptr<oracles::Oracle> oracle = opponent(game, request);
  const bool has_screen =
      isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0 && base::environment_variable("TERM") != "dumb";
  if (has_screen && !request.typed) {
    const InterruptWatch watch;
    tools::play_by_keys(game, *oracle, watch.token());
  } else {
    tools::play_by_typing(game, *oracle);
  }
  return tools::announce_ruling(*oracle) ? 0 : 1;
}

}  // namespace

Command play_command() {
  const auto request = std::make_shared<PlayRequest>();
  std::vector<std::string> names;
  names.reserve(tools::games.size());
  for (const tools::Game& game : tools::games) names.emplace_back(game.name);
  return {.name = "play",
          .summary = "Play a puzzle yourself, against the real oracle",
          .footer =
              "On a terminal you play by keys; otherwise the protocol's lines are read from stdin.\n"
              "Example: judge play mouse --seed 7",
          .options = {{"PUZZLE", "", "Which puzzle", &request->puzzle, true, names},
                      {"--input", "FILE", "Play this test (default: the first sample)", &request->input},
                      {"--seed", "N", "Play a fresh test, made from a number above 0", &request->seed},
                      {"--typed", "", "Type the protocol's lines, as a program would", &request->typed}},
          .action = [request] { return play_game(*request); }};
}

}  // namespace judge::cli
