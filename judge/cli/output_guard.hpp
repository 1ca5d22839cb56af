// Keeps an output option from replacing one of the command's inputs. Each function throws UserError.
#pragma once

#include <string_view>
#include <vector>

#include "judge/course/download/comparison.hpp"

namespace judge::cli {

// Files and folders that the command reads. An empty path, or one that does not exist, is passed over.
using Inputs = std::vector<fs::path>;

Inputs with_references(Inputs inputs, const course::References& references);

// The file must be no input. In an input's folder, it may replace only a report that the judge wrote.
void guard_output_file(std::string_view option, const fs::path& file, const Inputs& inputs);

// The same for each file that `judge grade` writes in its folder.
void guard_output_folder(const fs::path& folder, bool with_gradebook, const Inputs& inputs);

}  // namespace judge::cli
