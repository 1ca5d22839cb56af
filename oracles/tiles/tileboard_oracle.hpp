// The judge's side of `tileboard`: it tells the pack's driver what to call, and judges what came back.
//
// A test's input is a list of checks. A BOARD is its tiles row by row, 0 for the blank.
//
//     seed NUMBER                      seeds the student's random numbers
//     random SIDE DRAWS
//     state SIDE BOARD
//     equality SIDE BOARD BOARD
//     actions SIDE BOARD
//     move SIDE BOARD LETTERS          one move() after another, as in `tiles`
//     solved SIDE BOARD                on an odd side
//     derives
//     game                             runs driver.py; nothing may follow it
#pragma once

#include <memory>
#include <string_view>

#include "oracles/oracle.hpp"

namespace oracles::tiles {

// Throws InputError.
std::unique_ptr<Oracle> make_tileboard_oracle(std::string_view input);

}  // namespace oracles::tiles
