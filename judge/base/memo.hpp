// Works each value out once, however many threads ask for it.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace judge::base {

template <class Value>
class Memo {
 public:
  // If `make` throws, the next caller tries again.
  template <class Make>
  const Value& get(const std::string& key, Make make) {
    std::unique_lock lock(mutex_);
    Cell& cell = cells_[key];
    lock.unlock();
    const std::lock_guard making(cell.mutex);
    if (!cell.value) cell.value.emplace(make());
    return *cell.value;
  }

 private:
  struct Cell {
    std::mutex mutex;
    std::optional<Value> value;
  };
  std::mutex mutex_;
  std::map<std::string, Cell> cells_;
};

}  // namespace judge::base
