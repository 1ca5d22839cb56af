// What must hold of a student's TileBoard. Each check throws Failed, or returns if all is well.
#pragma once

#include <string_view>

#include "oracles/tiles/board.hpp"
#include "oracles/tiles/driver_session.hpp"

namespace oracles::tiles {

// The check of force_state and state_tuple(). Call load_class first.
void check_state(DriverSession& session, const Board& board);

// Checks of methods, on boards from board_making.hpp. Call load_class first.
void check_equality(DriverSession& session, const Board& first, const Board& second);
void check_actions(DriverSession& session, const Board& board);
void check_moves(DriverSession& session, const Board& board, std::string_view legal_letters);
void check_solved(DriverSession& session, const Board& board);  // the side must be odd

// Checks of boards that the class shuffles itself. Call load_class first.
inline constexpr int fewest_distinct_draws = 5;
void check_random(DriverSession& session, int side, int draws);
// Never fails. Leaves a note if the even-sided boards last drawn cannot reach a goal that solved() accepts.
void check_own_goal(DriverSession& session, int side);

void check_base_class(DriverSession& session);  // call load_class first
void check_game(DriverSession& session);

}  // namespace oracles::tiles
