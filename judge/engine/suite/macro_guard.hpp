// A submission's header is compiled with the suite, so it could redefine the macros that the cases are made
// of.
#pragma once

#include <string>
#include <string_view>

namespace judge::engine {

// A header to include after each of the submission's. It defines the framework's macros again, and removes
// any macro that is named as a word in them. `definitions` is what the compiler prints with -dM.
std::string macro_guard(std::string_view definitions);

}  // namespace judge::engine
