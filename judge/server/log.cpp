#include "judge/server/log.hpp"

#include <cstdio>

#include "judge/base/clock.hpp"

namespace judge::server {
namespace {

void write_log_line(std::string_view level, std::string_view event, const json::object& fields) {
  json::object line{{"time", base::format_millis(base::now_millis())}, {"level", level}, {"event", event}};
  line.insert(fields.begin(), fields.end());
  // A single fputs keeps each thread's line whole. Errors are ignored, because a log that cannot be written
  // must not stop the judging.
  std::fputs((base::to_json_text(line) + "\n").c_str(), stderr);
}

}  // namespace

void log_info(std::string_view event, const json::object& fields) { write_log_line("info", event, fields); }
void log_error(std::string_view event, const json::object& fields) { write_log_line("error", event, fields); }

}  // namespace judge::server
