// The frames that a pack's oracle draws for a replay: one JSON object a line. docs/oracles.md has the format.
#pragma once

#include <string>
#include <string_view>

namespace judge::model {

inline constexpr const char* kFramesFile = "frames.jsonl";

struct Frames {
  std::string scene;    // as TestResult::scene; empty if there is no frame
  std::string drawing;  // the last grid as plain text; empty if it is too large for a terminal
};

// Every frame is checked, but the scene has only the last ones that fit in about `most_bytes`, and at least
// one. Throws PackError with the line and the fix.
Frames read_frames(std::string_view text, std::size_t most_bytes);

}  // namespace judge::model
