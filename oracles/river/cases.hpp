// Puzzles for `judge stress`. Registration, in registry.hpp, says what these functions promise.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/parameters.hpp"

namespace oracles::river {

std::string random_case(std::uint64_t seed, std::size_t number);
std::vector<std::string> simpler_cases(std::string_view input);

// Each part of the assignment in turn.
std::string foxhen_case(std::uint64_t seed, std::size_t number, const Parameters& parameters);

}  // namespace oracles::river
