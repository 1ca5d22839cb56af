#include "judge/engine/build/slots.hpp"

#include <fcntl.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "judge/base/error.hpp"
#include "judge/base/places.hpp"

namespace judge::engine {

Slots::Slots(SlotOptions options) : options_(std::move(options)) {
  // A write that fails must be an error to report, not the judge's end.
  for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
  const int cores = static_cast<int>(cores_.size());
  for (int i = 0; i < (options_.jobs > 0 ? std::min(options_.jobs, cores) : cores); ++i) {
    slots_.emplace_back().core = cores_[i];
  }
  for (const fs::path& path : options_.hidden) hide(path);
}

void Slots::hide(const fs::path& path) {
  std::error_code missing;
  const std::string real = fs::canonical(path, missing);
  const std::lock_guard lock(mutex_);
  if (missing || std::ranges::count(hidden_, real) > 0) return;
  std::erase_if(hidden_, [&](const std::string& known) { return !fs::exists(known, missing); });
  hidden_.push_back(real);
}

void Slots::check_stop() const {
  if (options_.stop.stop_requested()) throw base::Interrupted();
}

// Prefers a free slot whose sandbox is open, and then one that last ran on this core, whose cache still
// holds its launcher's memory.
Slots::Slot& Slots::take(bool alone) {
  check_stop();
  std::unique_lock lock(mutex_);
  const std::uint64_t turn = next_turn_++;
  changed_.wait(lock, [&] {
    return turn == present_turn_ && !alone_ &&
           std::ranges::count(slots_, true, &Slot::taken) < (alone ? 1 : size());
  });
  ++present_turn_;
  alone_ = alone;
  Slot& slot = *std::ranges::max_element(slots_, {}, [core = ::sched_getcpu()](const Slot& one) {
    return std::tuple(!one.taken, one.sandboxes[0] != nullptr, one.core == core);
  });
  slot.taken = true;
  changed_.notify_all();
  return slot;
}

void Slots::give_back(Slot& slot) {
  const std::lock_guard lock(mutex_);
  slot.taken = alone_ = false;
  changed_.notify_all();
}

// The tier of the first sandbox that opens is used for all later ones.
std::unique_ptr<sandbox::Sandbox> Slots::open_sandbox() {
  std::unique_lock lock(mutex_);
  const sandbox::Setup setup{base::helper_path("judge-launcher"), options_.tier, options_.most_landlock_abi};
  lock.unlock();
  auto opened = sandbox::Sandbox::open(setup);
  lock.lock();
  options_.tier = opened->tier();
  return opened;
}

Lease::Lease(Slots& slots, Sharing sharing, std::function<bool()> abandoned)
    : slots_(slots),
      slot_(slots.take(sharing == Sharing::alone)),
      claim_(slots.cores_, slot_.core),
      abandoned_(std::move(abandoned)) {
  const std::lock_guard lock(slots_.mutex_);
  slot_.core = claim_.core();
}

Lease::~Lease() { slots_.give_back(slot_); }

sandbox::Sandbox& Lease::sandbox(Side side) {
  auto& held = slot_.sandboxes.at(static_cast<int>(side));
  if (held && held->alive()) return *held;
  auto opened = slots_.open_sandbox();
  const std::lock_guard lock(slots_.mutex_);
  held.swap(opened);
  return *held;
}

sandbox::Process Lease::start(sandbox::Job job, Side side) {
  check_stop();
  job.core = claim_.core();
  {
    const std::lock_guard lock(slots_.mutex_);
    job.hidden.insert(job.hidden.end(), slots_.hidden_.begin(), slots_.hidden_.end());
  }
  return sandbox(side).start(std::move(job));
}

sandbox::Outcome Lease::run(sandbox::Job job, const std::function<void(std::string_view)>& take) {
  return start(std::move(job)).run_to_end(take, [this] { check_stop(); });
}

sandbox::Outcome Lease::run_into(sandbox::Job job, const fs::path& output) {
  const auto fail = [&] {
    throw base::HostError("cannot write " + output.string() + ": " + std::strerror(errno));
  };
  const sandbox::Fd file(::open(output.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644));
  if (!file) fail();
  return run(std::move(job), [&](std::string_view bytes) {
    if (!sandbox::write_all(file.get(), bytes)) fail();
  });
}

void Lease::check_stop() const {
  slots_.check_stop();
  if (abandoned_ && abandoned_()) throw base::Interrupted();
}

}  // namespace judge::engine
