// What a worker needs of the daemon, and of the queue. Each is either in its own process or across the
// network, and the worker's loop is the same in every case.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>

#include "judge/server/store/jobs.hpp"

namespace judge::server {

// A job whose result is JE is tried this often before that stands.
inline constexpr int kMaxTries = 3;

// News of a running job: a stage, or a test.
struct Step {
  std::string stage;
  std::optional<model::TestResult> test;
  std::size_t total = 0;
};

// For any number of threads. A HostError means "not now", and every call may be repeated.
class JobStore {
 public:
  virtual ~JobStore() = default;
  virtual std::optional<Job> start(Id job) = 0;  // none if it is finished or withdrawn
  virtual std::string pack_archive(const std::string& hash) = 0;
  virtual std::string upload(const std::string& hash) = 0;
  virtual void report(Id job, const Step& step) = 0;
  virtual void finish(const Job& job, const model::Result& result) = 0;
};

struct Delivery {
  Id job = 0;
  int earlier_tries = 0;
  bool out_of_tries = false;  // it has had all its tries, and may be what keeps killing the daemon
};

// One worker's place at a queue. It holds one delivery at a time, from take() to settle().
class QueueConsumer {
 public:
  enum class Outcome { finished, failed, interrupted };
  virtual ~QueueConsumer() = default;
  virtual std::optional<Delivery> take(const std::stop_token& stop) = 0;  // waits; none if nothing came
  virtual void settle(Outcome outcome) = 0;
};

// The result of a job that was started as often as is allowed, and never came to an end.
model::Result gave_up(const Job& job);

}  // namespace judge::server
