// Mazes for `judge stress`. Registration, in registry.hpp, says what the two functions promise.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace oracles::mouse {

std::string random_case(std::uint64_t seed, std::size_t number);
std::vector<std::string> simpler_cases(std::string_view input);

}  // namespace oracles::mouse
