#include "judge/engine/build/slots.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <future>

#include "judge/base/error.hpp"

namespace judge::engine {
namespace {

// Whether a second lease is given only once the first has ended. The pause lets a wrong answer show; a right
// one does not depend on it.
bool second_waits(Slots& slots, Lease::Sharing first, Lease::Sharing second) {
  std::atomic<bool> ended = false;
  std::future<bool> waited;
  {
    const Lease held(slots, first);
    waited = std::async(std::launch::async, [&] {
      const Lease next(slots, second);
      return ended.load();
    });
    waited.wait_for(std::chrono::milliseconds(50));
    ended = true;
  }
  return waited.get();
}

TEST(Slots, AnExclusiveLeaseWaitsForTheOthersAndTheyForIt) {
  Slots slots({.jobs = 2});
  if (slots.size() < 2) GTEST_SKIP() << "With one core, every lease is alone.";
  EXPECT_TRUE(second_waits(slots, Lease::Sharing::shared, Lease::Sharing::alone));
  EXPECT_TRUE(second_waits(slots, Lease::Sharing::alone, Lease::Sharing::shared));
}

TEST(Slots, ALeaseWaitsForAFreeSlot) {
  Slots slots({.jobs = 1});
  EXPECT_TRUE(second_waits(slots, Lease::Sharing::shared, Lease::Sharing::shared));
}

TEST(Slots, ThereIsAtMostOneACore) {
  for (const int jobs : {0, 100'000})
    EXPECT_EQ(Slots({.jobs = jobs}).size(), std::ssize(sandbox::usable_cores()));
}

TEST(Slots, AStopOrAbandonedWorkInterrupts) {
  std::stop_source stop;
  Slots slots({.stop = stop.get_token()});
  bool abandoned = false;
  const Lease lease(slots, Lease::Sharing::shared, [&] { return abandoned; });
  EXPECT_NO_THROW(lease.check_stop());
  abandoned = true;
  EXPECT_THROW(lease.check_stop(), base::Interrupted);
  abandoned = false;
  stop.request_stop();
  EXPECT_THROW(lease.check_stop(), base::Interrupted);
}

}  // namespace
}  // namespace judge::engine
