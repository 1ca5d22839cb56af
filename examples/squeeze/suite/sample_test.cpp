#include <gtest/gtest.h>

#include "squeezed.h"

TEST(Sample, Balloon) { EXPECT_EQ(squeezed("balloon"), "balon"); }
