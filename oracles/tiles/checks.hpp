// What must hold of a student's TileBoard. Each check throws Failed, or returns if all is well.
#pragma once

#include <string_view>

#include "oracles/tiles/board.hpp"
#include "oracles/tiles/interview.hpp"

namespace oracles::tiles {

// Of forced boards. The class must be loaded.
void check_state(Interview& interview, const Board& board);
void check_equality(Interview& interview, const Board& first, const Board& second);
void check_actions(Interview& interview, const Board& board);
void check_moves(Interview& interview, const Board& board, std::string_view legal_letters);
void check_solved(Interview& interview, const Board& board);  // of an odd side

// Of random boards. The class must be loaded.
inline constexpr int fewest_distinct_draws = 5;
void check_random(Interview& interview, int side, int draws);
// Only ever leaves a note: when the even-sided boards last drawn cannot reach a goal that solved() accepts.
void check_own_goal(Interview& interview, int side);

void check_base_class(Interview& interview);  // the class must be loaded
void check_game(Interview& interview);

}  // namespace oracles::tiles
