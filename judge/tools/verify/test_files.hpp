// Finds test files with which a right program would fail. It runs nothing, so it needs no example or
// validator.
#pragma once

#include "judge/model/pack/pack.hpp"

namespace judge::tools {

// One warning for each cause, with the files that have it.
Words test_file_warnings(const model::Pack& pack);

}  // namespace judge::tools
