// The cached results of one submission on one problem. One cache record holds each test's result beside the
// hashes of everything that could change it. The hashes are kept separate, not joined into one key, so that
// the cache can say why a test ran again. A judge error is never cached, nor is a result in doubt.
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
  std::string limits;  // all limits except the time limit
  Seconds time_limit;
};

class ResultCache {
 public:
  ResultCache(const Cache& cache, std::string key, Conditions conditions);

  // `test` is a hash of the test's data. A result from another time limit is reused if the run was
  // well within the current limit.
  std::optional<model::TestResult> find(const std::string& test) const;
  std::string why_not_found(const std::string& name, const std::string& test) const;
  void add(const std::string& test, const model::TestResult& result);

  // Drops all that was read, so that every test runs again.
  void forget();

  // Writes the record, if anything in it has changed.
  void save() const;

  // The outcome of the build, which is cached with the results.
  struct Build {
    model::Reason reason;  // empty unless it failed
    std::string message;
    std::string output;
    std::string sandbox;
    std::string for_staff;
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
  std::string miss_reason_ = "the source is new";  // why there is no usable record; else empty
  std::map<std::string, Entry> entries_;
  std::optional<Build> build_;
  bool dirty_ = false;
};

}  // namespace judge::engine
