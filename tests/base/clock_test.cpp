#include "judge/base/clock.hpp"

#include <gtest/gtest.h>

namespace judge::base {
namespace {

TEST(Clock, ReadsTimesOnlyIfTheyNameOneMoment) {
  EXPECT_EQ(format_millis(parse_millis("2030-03-01T18:30+01:30").value()), "2030-03-01T17:00:00.000Z");
  EXPECT_EQ(parse_millis("1970-01-01T00:00:01.250Z"), 1250);
  for (const char* text :
       {"2030-03-01T17:00", "2030-02-30T17:00Z", "2030-03-01", "2030-03-01T17:00:nanZ", ""}) {
    EXPECT_EQ(parse_millis(text), std::nullopt) << text;
  }
}

}  // namespace

}  // namespace judge::base
