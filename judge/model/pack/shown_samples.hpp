// The samples as a statement shows them, which the package format lets differ from those that are run.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/model/pack/pack.hpp"

namespace judge::model {

// Each text is the start of its file.
struct ShownSample {
  std::string name;  // "sample/1"
  std::string input;
  std::string answer;
  std::optional<std::string> interaction;  // in place of both
};

// In order of name. A `full_feedback` test is no sample. Nor are an interactive problem's own test files
// shown, as they are input for the interactor.
std::vector<ShownSample> shown_samples(const Pack& pack);

}  // namespace judge::model
