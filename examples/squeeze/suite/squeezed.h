#pragma once

#include <cstdlib>
#include <string>

extern "C" {
#include "squeeze.h"
}

inline std::string squeezed(const char* text) {
  char* result = squeeze(text);
  std::string copy = result;
  std::free(result);
  return copy;
}
