#include <gtest/gtest.h>

#include "ring_buffer.h"

class Overflow : public testing::TestWithParam<int> {};

TEST_P(Overflow, DropsTheOldest) {
  RingBuffer ring(GetParam());
  for (int value = 0; value <= GetParam(); ++value) ring.push(100 + value);
  EXPECT_EQ(ring.size(), GetParam());
  EXPECT_EQ(ring.pop(), 101);
}

INSTANTIATE_TEST_SUITE_P(Capacities, Overflow, testing::Values(1, 5));

TEST(Ring, WrapsAround) {
  RingBuffer ring(3);
  for (int value = 1; value < 20; ++value) {
    ring.push(value);
    ASSERT_EQ(ring.pop(), value);
  }
}

TEST(RingDeathTest, AbortsWhenEmpty) {
  RingBuffer ring(3);
  EXPECT_EXIT(ring.pop(), testing::KilledBySignal(SIGABRT), "");
}
