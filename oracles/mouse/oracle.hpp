// The blind mouse's judge. problems/mouse/statement has the protocol.
#pragma once

#include <memory>
#include <string_view>

#include "oracles/oracle.hpp"
#include "oracles/parameters.hpp"

namespace oracles::mouse {

// `input` is a maze in any form that read_maze takes.
std::unique_ptr<Oracle> make_oracle(std::string_view input, const Parameters& parameters = {});

}  // namespace oracles::mouse
