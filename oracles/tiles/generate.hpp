// The tests of the `tiles` and `tileboard` packs. The bundled ones come from seed 1.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace oracles::tiles {

// Contents by path below data/, such as "secret/group/01.in". The same on every platform.
std::map<std::string, std::string> generate_tests(std::uint64_t seed);
std::map<std::string, std::string> generate_tileboard_tests(std::uint64_t seed);

}  // namespace oracles::tiles
