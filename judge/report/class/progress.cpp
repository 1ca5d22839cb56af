#include "judge/report/class/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

#include "judge/course/time.hpp"

namespace judge::report {

BatchProgress::BatchProgress(std::size_t total) : total_(total), terminal_(::isatty(STDERR_FILENO) != 0) {
  if (terminal_) std::fputs(progress_line(0, total_, {}).c_str(), stderr);
}

BatchProgress::~BatchProgress() {
  if (terminal_) std::fputs("\r\x1b[K", stderr);
}

void BatchProgress::advance(bool from_cache) {
  using namespace std::chrono_literals;
  const std::lock_guard lock(mutex_);
  ++done_;
  judged_ += from_cache ? 0 : 1;
  const Clock::time_point now = Clock::now();
  if (now - shown_ < (terminal_ ? 50ms : 15s)) return;
  shown_ = now;
  const std::string line = progress_line(done_, total_, (now - start_) / (judged_ > 0 ? judged_ : done_));
  std::fputs((terminal_ ? "\r" + line + "\x1b[K" : line + "\n").c_str(), stderr);
}

std::string progress_line(std::size_t done, std::size_t total, std::chrono::duration<double> each) {
  constexpr std::size_t width = 20;
  const std::size_t filled = total > 0 ? width * done / total : width;
  const auto left = std::chrono::ceil<std::chrono::seconds>(each * static_cast<double>(total - done));
  return fmt::format("[{}{}] {}/{}{}", std::string(filled, '#'), std::string(width - filled, '-'), done,
                     total, left.count() > 0 ? ", " + course::format_span(left) + " left" : "");
}

}  // namespace judge::report
