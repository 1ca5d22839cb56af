// A worker's interfaces to the daemon (JobStore) and to the queue (QueueConsumer). Each has a local and a
// remote implementation, so the worker's loop is the same in every setup.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>

#include "judge/base/aliases.hpp"
#include "judge/server/store/jobs.hpp"

namespace judge::server {

// A job whose result is JE is tried this many times before the JE is stored.
inline constexpr int kMaxTries = 3;

// A progress report from a running job: a new stage, or a finished test.
struct Step {
  std::string stage;
  std::optional<model::TestResult> test;
  std::size_t total = 0;
};

// Thread-safe. A HostError is a temporary failure, and every call is safe to repeat.
class JobStore {
 public:
  virtual ~JobStore() = default;
  virtual std::optional<Job> start(Id job) = 0;  // none if it is finished or withdrawn
  virtual void save_pack(const std::string& hash, const fs::path& file) = 0;
  virtual std::string upload(const std::string& hash) = 0;
  virtual void report(const Job& job, const Step& step) = 0;
  virtual void finish(const Job& job, const model::Result& result) = 0;
};

struct Delivery {
  Id job = 0;
  int earlier_tries = 0;
  bool out_of_tries = false;  // the job is not judged again, as it may be what keeps killing the daemon
};

// One worker's connection to a queue. It holds one delivery at a time, from take() to settle().
class QueueConsumer {
 public:
  enum class Outcome { finished, failed, interrupted };
  virtual ~QueueConsumer() = default;
  virtual std::optional<Delivery> take(const std::stop_token& stop) = 0;  // waits; none if nothing came
  virtual void settle(Outcome outcome) = 0;
};

// The JE result for a job that was started as often as is allowed, and never finished.
model::Result out_of_tries_result(const Job& job);

}  // namespace judge::server
