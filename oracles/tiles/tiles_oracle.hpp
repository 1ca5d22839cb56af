// The judge's side of `tiles`: it poses boards, and checks each answer before it poses the next.
//
// A test's input is what the judge says: the number of boards, then each board's side, start and goal. With
// the word `shortest` in front, the marks are the share of the boards that were answered in the fewest moves.
#pragma once

#include <memory>
#include <string_view>

#include "oracles/oracle.hpp"

namespace oracles::tiles {

// Throws InputError.
std::unique_ptr<Oracle> make_oracle(std::string_view input);

}  // namespace oracles::tiles
