// A submission that is built in one way, and so can run a pack's tests.
#pragma once

#include <functional>

#include "judge/engine/resources.hpp"
#include "judge/model/result/result.hpp"

namespace judge::engine {

struct TestSetup {
  Resources& resources;
  const model::Pack& pack;
  Seconds time_limit;
  bool checks_memory =
      false;  // the program is prepared for a memory checker, and runs only the tests for that
};

class BuiltTests {
 public:
  virtual ~BuiltTests() = default;

  virtual std::string compiler_output() const = 0;

  // Runs the test, and any others that run with it. Thread-safe.
  virtual model::TestResult run(std::size_t test, const std::function<bool()>& abandoned) = 0;

  // `ran` is what `run` gave for this test, or for one that runs with it.
  virtual model::TestResult result_of(std::size_t /*test*/, model::TestResult ran) const { return ran; }
};

}  // namespace judge::engine
