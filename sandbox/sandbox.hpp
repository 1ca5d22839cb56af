// Runs programs under limits and says what happened. It knows nothing of problems or verdicts.
// A Sandbox is one resident launcher (launcher/main.cpp tells how it works), and runs one program at a time,
// each in a fresh workspace. The calling process must ignore SIGPIPE.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

#include "sandbox/job.hpp"
#include "sandbox/process.hpp"
#include "sandbox/staging.hpp"
#include "sandbox/trusted_process.hpp"
#include "sandbox/wire.hpp"

namespace sandbox {

std::string_view tier_name(Tier tier);
std::optional<Tier> parse_tier(std::string_view name);

struct Setup {
  std::filesystem::path launcher;
  std::optional<Tier> tier;      // none for the best that works
  int most_landlock_abi = 1000;  // a lower value imitates an older kernel
};

class Sandbox {
 public:
  // Opens the first tier in which a trial program runs, since the kernel can refuse at any step of a run. If
  // none works, throws Error with each tier's cause and remedy. Programs are never run unconfined.
  static std::unique_ptr<Sandbox> open(const Setup& setup);

  Sandbox(const Setup& setup, Tier tier);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  Tier tier() const { return tier_; }
  const wire::Ready& launcher_info() const { return launcher_info_; }

  // False once the launcher has gone.
  bool alive() const;

  // Throws Error. The process must be destroyed before the next is started.
  Process start(Job job);

 private:
  void shut_down();

  Tier tier_;
  Fd folder_lock_;
  std::filesystem::path folder_;
  Staging staging_;
  Fd socket_;
  std::unique_ptr<TrustedProcess> launcher_;
  wire::Ready launcher_info_;
};

}  // namespace sandbox
