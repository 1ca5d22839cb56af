// Joins sources of oracles/ into one file, which any judge can compile with no include path.
#pragma once

#include <string>

#include "judge/base/aliases.hpp"

namespace judge::tools {

// `main` with each of its #include "oracles/..." lines replaced by that header, followed by the sources
// that it needs. A source is needed if the first oracles/ header that it includes is needed. `sources`
// are by path below oracles/.
std::string amalgamate(const std::string& main, const Files& sources);

}  // namespace judge::tools
