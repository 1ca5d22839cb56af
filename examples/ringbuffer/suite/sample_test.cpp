#include <gtest/gtest.h>

#include "ring_buffer.h"

TEST(Sample, PopsWhatWasPushed) {
  RingBuffer ring(2);
  ring.push(7);
  EXPECT_EQ(ring.pop(), 7);
}
