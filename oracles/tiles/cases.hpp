// Boards for `judge stress`. Registration, in registry.hpp, says what these functions promise.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace oracles::tiles {

std::string random_case(std::uint64_t seed, std::size_t number);
std::vector<std::string> simpler_cases(std::string_view input);

std::string random_tileboard_case(std::uint64_t seed, std::size_t number);
std::vector<std::string> simpler_tileboard_cases(std::string_view input);

}  // namespace oracles::tiles
