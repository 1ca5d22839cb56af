// What is remembered of one submission on one problem: one cache record, holding each test's result beside
// the hashes of all that could change it. Keeping those apart, rather than as one key, is what lets it say
// why a test ran again. A judge error is never remembered.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/engine/cache/cache.hpp"
#include "judge/model/result/result.hpp"

namespace judge::engine {

// Hashes of what all of a submission's tests depend on.
struct Conditions {
  std::string judge;
  std::string toolchain;
  std::string driver;  // the whole program as it is built, with included files and flags
  std::string oracle;
  std::string limits;  // but for the time limit
  Seconds time_limit;
};

class ResultCache {
 public:
  ResultCache(const Cache& cache, std::string key, Conditions conditions);

  // `test` is a hash of its data. A run that was well within another time limit counts under this one too.
  std::optional<model::TestResult> find(const std::string& test) const;
  std::string why_not_found(const std::string& name, const std::string& test) const;
  void add(const std::string& test, const model::TestResult& result);

  // Writes the record, if anything in it has changed.
  void save() const;

  // These are remembered too.
  struct Build {
    model::Reason reason;  // empty unless it failed
    std::string message;
    std::string output;
    std::string sandbox;
  };
  const std::optional<Build>& build() const { return build_; }
  void set_build(Build build);

 private:
  struct Entry {
    double time_limit_s = 0;
    model::TestResult result;
  };
  void read(const std::string& record);

  const Cache& cache_;
  std::string key_;
  Conditions conditions_;
  std::string changed_ = "the source is new";  // why nothing at all is remembered; else empty
  std::map<std::string, Entry> entries_;
  std::optional<Build> build_;
  bool dirty_ = false;
};

}  // namespace judge::engine
