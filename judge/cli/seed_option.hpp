// The value of --seed.
#pragma once

#include <fmt/format.h>

#include "judge/base/digest.hpp"
#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"

namespace judge::cli {

// If none was given, a random one of this many bytes. Throws UserError.
inline std::uint64_t chosen_seed(const std::string& text, std::size_t random_bytes) {
  if (text.empty()) return std::stoull(base::random_hex(random_bytes), nullptr, 16);
  if (const auto seed = base::parse_integer<std::uint64_t>(text)) return *seed;
  throw base::UserError(
      fmt::format("--seed takes a whole number from 0 to {}, not {}", UINT64_MAX, base::quote(text)));
}

}  // namespace judge::cli
