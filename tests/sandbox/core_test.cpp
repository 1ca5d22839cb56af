#include "sandbox/core.hpp"

#include <gmock/gmock.h>

namespace sandbox {
namespace {

// Claims are shared by the whole machine. These numbers are no real core's and no other process's.
int imaginary_core(int number) { return 100'000 + 4 * ::getpid() + number; }

TEST(CoreClaim, TakesAFreeCoreOrElseSharesTheFallback) {
  const std::vector<int> cores{imaginary_core(0), imaginary_core(1)};
  const int fallback = imaginary_core(2);
  const CoreClaim first(cores, fallback);
  const CoreClaim second(cores, fallback);
  EXPECT_THAT((std::vector{first.core(), second.core()}), testing::UnorderedElementsAreArray(cores));
  EXPECT_EQ(CoreClaim(cores, fallback).core(), fallback);
}

TEST(CoreClaim, FreesItsCoreWhenItEnds) {
  for (int time = 0; time < 2; ++time) {
    EXPECT_EQ(CoreClaim({imaginary_core(0)}, imaginary_core(1)).core(), imaginary_core(0));
  }
}

TEST(CoreClaim, PinsTheThreadWhileItLasts) {
  const std::vector<int> before = usable_cores();
  ASSERT_FALSE(before.empty());
  {
    const CoreClaim claim({}, before.back());
    EXPECT_THAT(usable_cores(), testing::ElementsAre(before.back()));
  }
  EXPECT_EQ(usable_cores(), before);
}

}  // namespace
}  // namespace sandbox
