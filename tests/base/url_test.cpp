#include "judge/base/url.hpp"

#include <gmock/gmock.h>

#include "tests/oracles/property.hpp"

namespace judge::base {
namespace {

TEST(Target, IsDecodedPieceByPiece) {
  const Target target = parse_target("/users/a%2Fb+c/?x=1+%2B%26=&bad=%zz%4&last=%41");
  EXPECT_THAT(target.segments, testing::ElementsAre("users", "a/b+c"));
  EXPECT_EQ(target.query, (Query{{"x", "1 +&="}, {"bad", "%zz%4"}, {"last", "A"}}));
}

TEST(Target, TakesCharactersThatAClientLeftUnescaped) {
  const Target target = parse_target("//a b/é?filename=hw[1]|é#2.py&empty");
  EXPECT_THAT(target.segments, testing::ElementsAre("a b", "é"));
  EXPECT_EQ(target.query, (Query{{"filename", "hw[1]|é#2.py"}, {"empty", ""}}));
}

TEST(Target, AnyTextComesBackFromItsEncoding) {
  EXPECT_TRUE(oracles::check_seeded([](const std::string& text) {
    RC_PRE(!text.empty());
    const Target target = parse_target("/" + percent_encode(text) + query_string({{"x", text}}));
    RC_ASSERT(target.segments == Words{text});
    RC_ASSERT(target.query.at("x") == text);
    parse_target(text);
  }));
}

TEST(Url, GivesItsHostAndPort) {
  const Url url = parse_url("HTTP://[::1]:8080/x").value();
  EXPECT_EQ(std::tie(url.scheme, url.host, url.port, url.is_loopback),
            std::tuple("http", "::1", "8080", true));
  EXPECT_FALSE(parse_url("http://a b/"));
  EXPECT_EQ(data_url("text/plain", "a #1 100%\n"), "data:text/plain,a %231 100%25%0A");
}

}  // namespace

}  // namespace judge::base
