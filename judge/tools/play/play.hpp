// Lets a person take the submission's side against a real oracle, on stdin and stdout.
#pragma once

#include <array>
#include <memory>
#include <stop_token>
#include <string_view>

#include "judge/tools/play/controls.hpp"

namespace judge::tools {

struct Game {
  std::string_view name;         // of its oracle
  std::string_view seeded_test;  // one of the generated tests that is small enough to play
  std::string_view protocol;     // what to type
  std::unique_ptr<Controls> (*controls)(const Dialogue&);
};

inline constexpr std::array<Game, 3> games{{
    {"mouse", "secret/trees/01.in", "MOVE N, MOVE E, MOVE S, MOVE W or SNIFF, and at last FOUND or NONE",
     mouse_controls},
    {"river", "secret/few/01.in", "each solution on a line, as [[3,3,1],[2,2,0],...,[0,0,0]], then END",
     river_controls},
    {"tiles", "secret/any/01.in", "MOVES and the blank's moves, as MOVES ULDR, or UNSOLVABLE",
     tiles_controls},
}};

// Both go on until the oracle rules or the person leaves.
void play_by_typing(const Game& game, oracles::Oracle& oracle);
void play_by_keys(const Game& game, oracles::Oracle& oracle, const std::stop_token& stop);

// Both print how it ended, and return whether that was an acceptance.
bool announce_ruling(const oracles::Oracle& oracle);
bool announce_ruling(const oracles::Ruling& ruling, const std::string& drawing, const std::string& hint = {},
                     const std::string& judge_message = {});

}  // namespace judge::tools
