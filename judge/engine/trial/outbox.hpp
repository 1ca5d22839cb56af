// Outbox and StallWatch, which are used in dialogues with both built-in oracles and interactors.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "sandbox/process.hpp"

namespace judge::engine {

// Buffers the bytes that a process has not read yet. While the buffer is full, the caller stops
// reading from their sender.
class Outbox {
 public:
  explicit Outbox(sandbox::Process& reader) : reader_(reader) {}

  void send(std::string_view bytes) {
    if (empty()) bytes.remove_prefix(reader_.write(bytes));
    if (!bytes.empty()) held_.append(bytes);
  }

  void flush() {
    if (!empty()) sent_ += reader_.write(std::string_view(held_).substr(sent_));
    if (sent_ * 2 > held_.size()) held_.erase(0, std::exchange(sent_, 0));
    if (empty() && closing_) reader_.close_input();
  }

  // The reader gets the end of its input once it has taken the rest.
  void close() {
    closing_ = true;
    flush();
  }

  bool empty() const { return held_.size() == sent_; }
  bool full() const { return held_.size() - sent_ > kCapacity; }
  bool closing() const { return closing_; }
  pollfd event() const { return empty() ? pollfd{-1, 0, 0} : reader_.writable(); }

 private:
  static constexpr std::size_t kCapacity = 4 << 20;
  sandbox::Process& reader_;
  std::string held_;
  std::size_t sent_ = 0;
  bool closing_ = false;
};

// Tells a deadlock from a pause: in a deadlock all processes are blocked, and none has run for several ticks.
class StallWatch {
 public:
  // `switches` is the processes' total count of context switches if all are blocked, and otherwise none.
  bool is_stalled(std::optional<std::uint64_t> switches) {
    ticks_ = switches && switches == last_ ? ticks_ + 1 : 0;
    last_ = switches;
    return ticks_ >= 3;
  }

 private:
  std::optional<std::uint64_t> last_;
  int ticks_ = 0;
};

}  // namespace judge::engine
