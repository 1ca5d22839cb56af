// The judge's side of `tiles`: it poses boards, and checks each answer before it poses the next.
#pragma once

#include <memory>
#include <string_view>

#include "oracles/oracle.hpp"

namespace oracles::tiles {

// tiles_input.hpp describes the input. Throws InputError.
std::unique_ptr<Oracle> make_oracle(std::string_view input);

}  // namespace oracles::tiles
