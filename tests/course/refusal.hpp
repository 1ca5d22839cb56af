// For tests of what bad input is told.
#pragma once

#include <functional>
#include <string>

#include "judge/base/error.hpp"

namespace judge::course {

inline std::string refusal(const std::function<void()>& work) {
  try {
    work();
  } catch (const base::UserError& error) {
    return error.what();
  }
  return "(not refused)";
}

}  // namespace judge::course
