// Limits how many programs run at once. There is one slot for each of the engine's `jobs`, with its own
// sandboxes. A thread must hold a slot, through a Lease, to run anything.
#pragma once

#include <array>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "judge/base/aliases.hpp"
#include "sandbox/core.hpp"
#include "sandbox/sandbox.hpp"

namespace judge::engine {

struct SlotOptions {
  int jobs = 0;
  std::optional<sandbox::Tier> tier;
  std::vector<fs::path> hidden;
  std::stop_token stop;
  int most_landlock_abi = sandbox::Setup().most_landlock_abi;
};

class Slots {
 public:
  explicit Slots(SlotOptions options);

  int size() const { return static_cast<int>(slots_.size()); }

  // Hides one more folder from every program.
  void hide(const fs::path& path);

  // Throws Interrupted once a stop has been requested.
  void check_stop() const;

 private:
  friend class Lease;
  struct Slot {
    std::array<std::unique_ptr<sandbox::Sandbox>, 2> sandboxes;
    int core = 0;
    bool taken = false;
  };

  Slot& take(bool alone);
  void give_back(Slot& slot);
  std::unique_ptr<sandbox::Sandbox> open_sandbox();

  SlotOptions options_;
  std::vector<int> cores_ = sandbox::usable_cores();
  std::deque<Slot> slots_;
  std::vector<std::string> hidden_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::uint64_t next_turn_ = 0;  // callers are served in order, so one that must run alone is not starved
  std::uint64_t present_turn_ = 0;
  bool alone_ = false;
};

// Holds a slot and a core for the calling thread, and waits until one is free. A thread must not hold two
// leases, because the second could wait for ever.
class Lease {
 public:
  enum class Sharing { shared, alone };
  enum class Side { submission, validator };  // both can run at once

  // `abandoned` returns true once the work is no longer wanted.
  explicit Lease(Slots& slots, Sharing sharing = Sharing::shared, std::function<bool()> abandoned = {});
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease();

  sandbox::Sandbox& sandbox(Side side = Side::submission);
  sandbox::Process start(sandbox::Job job, Side side = Side::submission);

  // Runs a job that needs no dialogue, passing its output to `take`.
  sandbox::Outcome run(sandbox::Job job, const std::function<void(std::string_view)>& take = {});

  // The same, with its output written to a new file. Throws HostError if that fails.
  sandbox::Outcome run_into(sandbox::Job job, const fs::path& output);

  // Throws Interrupted if a stop has been requested, or the work abandoned.
  void check_stop() const;

 private:
  Slots& slots_;
  Slots::Slot& slot_;
  sandbox::CoreClaim claim_;
  std::function<bool()> abandoned_;
};

}  // namespace judge::engine
