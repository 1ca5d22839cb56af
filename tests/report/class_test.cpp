#include <gmock/gmock.h>

#include "judge/report/class/feedback.hpp"
#include "judge/report/class/progress.hpp"

namespace judge::report {
namespace {

TEST(FeedbackNames, AreSafeAndDistinct) {
  const auto names = safe_file_names({"s1", "S2", "s2", "../x", "a b", "a_b"});
  EXPECT_EQ(names.at("s1"), "s1");
  EXPECT_EQ(names.at("a_b"), "a_b");
  EXPECT_THAT(names.at("a b"), testing::StartsWith("a_b~"));
  EXPECT_THAT(names.at("../x"), testing::StartsWith("_._x~"));
  EXPECT_NE(names.at("S2").substr(2), names.at("s2").substr(2));
}

TEST(Progress, SaysHowLongIsLeft) {
  EXPECT_EQ(progress_line(25, 100, std::chrono::duration<double>(1.2)),
            "[#####---------------] 25/100, 1 min 30 s left");
  EXPECT_EQ(progress_line(0, 4, {}), "[--------------------] 0/4");
}

}  // namespace

}  // namespace judge::report
