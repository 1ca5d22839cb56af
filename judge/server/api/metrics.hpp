// Counts and timings in Prometheus' text format. They name no user and no verdict, so
// reading them needs no token.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>

namespace judge::server {

class Metrics {
 public:
  // `route` is a pattern from the route table, never a client's text.
  void count_request(const std::string& route, int status, double seconds);
  void declare_route(const std::string& route);
  std::string text() const;

 private:
  static constexpr std::array kBounds{0.001, 0.005, 0.025, 0.1, 0.25, 1.0, 5.0, 30.0};
  struct Tally {
    std::map<int, std::uint64_t> by_status;
    std::array<std::uint64_t, kBounds.size()> within{};
    std::uint64_t count = 0;
    double seconds = 0;
  };

  mutable std::mutex mutex_;
  std::map<std::string, Tally> by_route_;
};

// The text of a metric with one value. It is a counter if its name ends in _total, and otherwise a gauge.
std::string metric_text(std::string_view name, std::string_view help, double value);

}  // namespace judge::server
