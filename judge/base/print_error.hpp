// Writes to stderr.
#pragma once

#include <fmt/format.h>

#include <cstdio>

namespace judge::base {

// Unlike fmt::print, it does not throw when nobody reads stderr any more, which must not stop the work.
template <class... Values>
void print_error(fmt::format_string<Values...> format, Values&&... values) {
  std::fputs(fmt::format(format, std::forward<Values>(values)...).c_str(), stderr);
}

}  // namespace judge::base
