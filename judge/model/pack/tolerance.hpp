// The flags of the format's default output validator.
#pragma once

#include <optional>

#include "judge/base/aliases.hpp"

namespace judge::model {

struct Tolerance {
  bool case_sensitive = false;
  bool space_sensitive = false;
  std::optional<double> absolute;
  std::optional<double> relative;
  bool decimal_only = false;  // 2025-09: inf, nan and hexadecimal are not numbers
};

// Throws PackError. With `strict`, as in 2025-09, a tolerance cannot be set twice.
Tolerance parse_tolerance(const Words& flags, bool strict);

}  // namespace judge::model
