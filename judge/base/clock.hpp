// Moments as they are stored and written in JSON, and pauses that a stop request ends.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>

namespace judge::base {

using Millis = std::int64_t;  // since 1970, UTC

Millis now_millis();

// "2030-03-01T17:00:00.000Z".
std::string format_millis(Millis time);

// RFC 3339, with any offset; the seconds may be left out.
std::optional<Millis> parse_millis(const std::string& text);

// Sleeps for `span`. Returns false, at once, if a stop is requested.
bool pause_for(std::chrono::milliseconds span, const std::stop_token& stop);

}  // namespace judge::base
