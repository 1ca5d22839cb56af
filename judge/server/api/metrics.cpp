#include "judge/server/api/metrics.hpp"

#include <fmt/format.h>

namespace judge::server {
namespace {

std::string metric_heading(std::string_view name, std::string_view type, std::string_view help) {
  return fmt::format("# HELP {0} {2}\n# TYPE {0} {1}\n", name, type, help);
}

}  // namespace

void Metrics::count_request(const std::string& route, int status, double seconds) {
  const std::lock_guard lock(mutex_);
  Tally& tally = by_route_[route];
  ++tally.by_status[status];
  ++tally.count;
  tally.seconds += seconds;
  for (std::size_t i = 0; i < kBounds.size(); ++i) tally.within.at(i) += seconds <= kBounds.at(i) ? 1 : 0;
}

void Metrics::declare_route(const std::string& route) {
  const std::lock_guard lock(mutex_);
  by_route_.try_emplace(route);
}

std::string Metrics::text() const {
  std::string counts = metric_heading("judge_http_requests_total", "counter", "Requests answered.");
  std::string times =
      metric_heading("judge_http_request_seconds", "histogram", "Time to answer, waits included.");
  const std::lock_guard lock(mutex_);
  for (const auto& [route, tally] : by_route_) {
    for (const auto& [status, count] : tally.by_status) {
      counts +=
          fmt::format("judge_http_requests_total{{route=\"{}\",status=\"{}\"}} {}\n", route, status, count);
    }
    const auto line = [&, &name = route](std::string_view part, const std::string& bound, auto value) {
      times += fmt::format("judge_http_request_seconds_{}{{route=\"{}\"{}}} {}\n", part, name,
                           bound.empty() ? "" : ",le=\"" + bound + "\"", value);
    };
    for (std::size_t i = 0; i < kBounds.size(); ++i)
      line("bucket", fmt::to_string(kBounds.at(i)), tally.within.at(i));
    line("bucket", "+Inf", tally.count);
    line("sum", "", tally.seconds);
    line("count", "", tally.count);
  }
  return counts + times;
}

std::string metric_text(std::string_view name, std::string_view help, double value) {
  return metric_heading(name, name.ends_with("_total") ? "counter" : "gauge", help) +
         fmt::format("{} {}\n", name, value);
}

}  // namespace judge::server
