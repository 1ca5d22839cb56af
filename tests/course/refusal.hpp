// For tests of what bad input is told.
#pragma once

#include <functional>
#include <string>

#include "judge/base/error.hpp"

namespace judge {

inline std::string refusal(const std::function<void()>& work) {
  try {
    work();
  } catch (const UserError& error) {
    return error.what();
  }
  return "(not refused)";
}

}  // namespace judge
