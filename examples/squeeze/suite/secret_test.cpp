#include <gtest/gtest.h>

#include "squeezed.h"

TEST(Squeeze, NothingToDo) { EXPECT_EQ(squeezed("cabana"), "cabana"); }
TEST(Squeeze, LongRuns) { EXPECT_EQ(squeezed("zzzzyyyz"), "zyz"); }
TEST(Squeeze, Spaces) { EXPECT_EQ(squeezed("  a  b  "), " a b "); }
