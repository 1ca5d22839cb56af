// The format's default output validator. It streams both files, so memory stays flat whatever their size.
#pragma once

#include <optional>

#include "judge/model/pack/tolerance.hpp"
#include "judge/model/result/result.hpp"

namespace judge::engine {

struct Mismatch {
  std::string message;
  model::Difference difference;
};

std::optional<Mismatch> compare_output(const fs::path& output, const fs::path& answer,
                                       const model::Tolerance& tolerance);

}  // namespace judge::engine
