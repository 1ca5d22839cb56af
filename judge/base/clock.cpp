#include "judge/base/clock.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <condition_variable>
#include <cstdlib>
#include <ctime>
#include <mutex>

namespace judge {

Millis now_millis() {
  const auto since = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(since).count();
}

std::string format_millis(Millis time) {
  const std::time_t seconds = time / 1000;
  std::tm parts{};
  ::gmtime_r(&seconds, &parts);
  std::array<char, 40> text{};
  std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%S", &parts);
  return fmt::format("{}.{:03}Z", text.data(), time % 1000);
}

std::optional<Millis> parse_millis(const std::string& text) {
  std::tm parts{};
  const char* rest = ::strptime(text.c_str(), "%Y-%m-%dT%H:%M", &parts);
  if (rest == nullptr) return std::nullopt;
  double seconds = 0;
  if (*rest == ':') {
    char* end = nullptr;
    seconds = std::strtod(rest + 1, &end);
    rest = end;
  }
  std::tm zone{};
  rest = ::strptime(rest, "%z", &zone);
  if (rest == nullptr || *rest != '\0' || std::isnan(seconds) || seconds < 0 || seconds >= 61)
    return std::nullopt;
  const int day = parts.tm_mday;
  const Millis time = (::timegm(&parts) - zone.tm_gmtoff) * 1000 + std::llround(seconds * 1000);
  if (parts.tm_mday != day || time < 0) return std::nullopt;  // timegm turns 30 February into March
  return time;
}

bool pause_for(std::chrono::milliseconds span, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, span, [] { return false; });
  return !stop.stop_requested();
}

}  // namespace judge
