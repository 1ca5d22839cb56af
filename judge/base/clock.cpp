#include "judge/base/clock.hpp"

#include <cctz/time_zone.h>

#include <condition_variable>
#include <mutex>

namespace judge::base {
namespace {

using Moment = cctz::time_point<std::chrono::milliseconds>;

}  // namespace

Millis now_millis() {
  const auto since = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(since).count();
}

std::string format_millis(Millis time) {
  return cctz::format("%Y-%m-%dT%H:%M:%E3SZ", Moment(std::chrono::milliseconds(time)), cctz::utc_time_zone());
}

std::optional<Millis> parse_millis(const std::string& text) {
  for (const char* format : {"%Y-%m-%dT%H:%M:%E*S%Ez", "%Y-%m-%dT%H:%M%Ez"}) {
    Moment moment;
    if (cctz::parse(format, text, cctz::utc_time_zone(), &moment) && moment >= Moment())
      return moment.time_since_epoch().count();
  }
  return std::nullopt;
}

bool pause_for(std::chrono::milliseconds span, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, span, [] { return false; });
  return !stop.stop_requested();
}

}  // namespace judge::base
