// What marking learns from uploads, results and packs, none of which ever changes under its hash.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "judge/model/pack/pack.hpp"
#include "judge/model/result/verdict.hpp"

namespace judge::server {

// Thread-safe. It forgets everything when it is full, which costs only time.
template <class Value, std::size_t kMost>
class BoundedCache {
 public:
  std::optional<Value> find(const std::string& key) const {
    const std::lock_guard lock(mutex_);
    const auto found = values_.find(key);
    return found != values_.end() ? std::optional(found->second) : std::nullopt;
  }

  Value put(const std::string& key, Value value) {
    const std::lock_guard lock(mutex_);
    if (values_.size() >= kMost) values_.clear();
    return values_[key] = std::move(value);
  }

 private:
  mutable std::mutex mutex_;
  std::unordered_map<std::string, Value> values_;
};

struct GroupsScore {
  model::Verdict verdict = model::Verdict::JE;
  std::optional<double> score;
  std::optional<double> max_score;
  bool must_be_judged = false;  // the outline lacks a test that the groups need
};

// A pack that is narrowed to some groups, or else the group that it lacks.
struct Selection {
  std::shared_ptr<const model::Pack> pack;  // its files may be gone
  std::string absent_group;
};

struct MarkingCache {
  BoundedCache<GroupsScore, 150'000> scores;
  BoundedCache<Words, 50'000> file_names;
  BoundedCache<Selection, 200> selections;
};

}  // namespace judge::server
