// Reads what a validator may leave in its feedback folder beyond its messages and its score: a reason, a
// hint, frames and pictures. docs/oracles.md describes them.
#pragma once

#include "judge/model/result/frames.hpp"
#include "judge/model/result/result.hpp"

namespace judge::engine {

inline constexpr const char* kReasonFile = "reason.txt";
inline constexpr const char* kHintFile = "hint.txt";

// These three give nothing if there is no such file. They throw PackError with the file and the fix.
std::string reason_in(const fs::path& folder);
std::string hint_in(const fs::path& folder);
// If the validator was `stopped`, a last line without its newline is left out.
model::Frames frames_in(const fs::path& folder, std::size_t most_bytes, bool stopped);

// Adds the team's and the judge's pictures, up to `most_bytes` of each kind. Staff are told of any left out.
void add_images(const fs::path& folder, std::size_t most_bytes, model::TestResult& result);

}  // namespace judge::engine
