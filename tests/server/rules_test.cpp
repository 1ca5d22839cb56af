#include <gmock/gmock.h>

#include "judge/base/url.hpp"
#include "judge/course/standings.hpp"
#include "judge/report/statement.hpp"
#include "judge/server/api/upload_limiter.hpp"
#include "judge/server/client/client.hpp"

namespace judge::server {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr Millis kMinute = 60'000;

struct Try {
  int minute;
  std::optional<Verdict> verdict;
  double score = 0;
};

Cell cell_after(const std::vector<Try>& tries, const Contest& contest, bool behind_freeze = false) {
  Cell cell;
  for (const Try& one : tries) {
    count_entry(cell,
                {.submitted_at = one.minute * kMinute + 59'999, .verdict = one.verdict, .score = one.score},
                contest, behind_freeze);
  }
  return cell;
}

TEST(Contest, PenaltyCountsRejectedTriesBeforeTheFirstAcceptedOne) {
  using enum Verdict;
  const Contest icpc{.scoreboard = "icpc", .start = 10 * kMinute, .end = 100 * kMinute};
  std::vector<Standing> standings{
      {"late", {cell_after({{100, AC}}, icpc), cell_after({{50, WA}}, icpc)}},
      {"careless", {cell_after({{5, AC}, {11, CE}, {12, JE}, {13, TLE}, {20, AC}, {30, WA}}, icpc)}},
      {"slow", {cell_after({{40, AC}}, icpc)}},
      {"twin", {cell_after({{40, AC}}, icpc)}}};
  rank_standings(standings, icpc);
  std::vector<std::tuple<std::string, int, int, int>> rows;
  rows.reserve(standings.size());
  for (const Standing& row : standings) rows.emplace_back(row.user, row.rank, row.solved, row.penalty);
  const decltype(rows) expected{
      {"careless", 1, 1, 30}, {"slow", 2, 1, 30}, {"twin", 2, 1, 30}, {"late", 4, 0, 0}};
  EXPECT_EQ(rows, expected);
}

TEST(Contest, AFrozenCellIsTheSameWhateverTheVerdict) {
  const Contest contest{.scoreboard = "icpc", .start = 0, .freeze = 60 * kMinute};
  for (const Verdict hidden : {Verdict::AC, Verdict::WA, Verdict::CE}) {
    const Cell cell = cell_after({{1, Verdict::WA, 10}, {60, hidden, 100}, {61, Verdict::WA}}, contest, true);
    EXPECT_EQ(std::tuple(cell.score, cell.solved, cell.tries, cell.pending), std::tuple(10.0, false, 1, 2));
  }
}

TEST(Contest, ByScoreABetterAcceptedTryStillCounts) {
  EXPECT_EQ(cell_after({{1, Verdict::AC, 70}, {2, Verdict::AC, 90}, {3, Verdict::WA, 10}}, {}).score, 90);
}

TEST(Clock, ReadsTimesOnlyIfTheyNameOneMoment) {
  EXPECT_EQ(format_millis(parse_millis("2030-03-01T18:30+01:30").value()), "2030-03-01T17:00:00.000Z");
  EXPECT_EQ(parse_millis("1970-01-01T00:00:01.250Z"), 1250);
  for (const char* text :
       {"2030-03-01T17:00", "2030-02-30T17:00Z", "2030-03-01", "2030-03-01T17:00:nanZ", ""}) {
    EXPECT_EQ(parse_millis(text), std::nullopt) << text;
  }
}

TEST(Allowance, AMinutesUploadsMayComeAtOnceAndThenOneByOne) {
  Allowance allowance(3, 100);
  const auto now = Allowance::Clock::now();
  for (int i = 0; i < 3; ++i) allowance.admit("a", 100, now);
  EXPECT_THROW(allowance.admit("a", 1, now + std::chrono::seconds(19)), HttpError);
  allowance.admit("a", 1, now + std::chrono::seconds(20));
  const Allowance::Permit held = allowance.admit("b", 60, now);
  EXPECT_THROW(allowance.admit("b", 60, now), HttpError);
}

TEST(Target, IsDecodedPieceByPiece) {
  const Target target = parse_target("/users/a%2Fb+c/?x=1+%2B%26=&bad=%zz%4&last=%41");
  EXPECT_THAT(target.segments, testing::ElementsAre("users", "a/b+c"));
  EXPECT_EQ(target.query, (Strings{{"x", "1 +&="}, {"bad", "%zz%4"}, {"last", "A"}}));
}

TEST(Client, KnowsLoopbackFromItsLookalikes) {
  for (const char* url : {"http://127.0.0.1:80", "http://LOCALHOST/x", "http://[::1]:1"}) {
    EXPECT_TRUE(is_loopback_url(url)) << url;
  }
  for (const char* url : {"http://127.example.edu", "http://localhost@example.edu", "nonsense"}) {
    EXPECT_FALSE(is_loopback_url(url)) << url;
  }
}

TEST(Statement, KeepsNothingThatCouldRunOrLeak) {
  const TempDir pack;
  write_tree(pack.path(),
             {{"statement/a b.png", "PNG"}, {"statement/solution.tex", "x"}, {"data/secret.png", "x"}});
  const auto html = [&](const char* markdown) {
    return markdown_to_html(markdown, pack.path() / "statement");
  };
  EXPECT_EQ(html("<script>x</script>"), "<p>&lt;script&gt;x&lt;/script&gt;</p>\n");
  EXPECT_EQ(html("[a](JavaScript:x) <javascript:y>"), "<p><a>a</a> <a>javascript:y</a></p>\n");
  EXPECT_THAT(html("[a](https://example.edu/?a&b)"), HasSubstr(R"(href="https://example.edu/?a&amp;b")"));
  EXPECT_THAT(html("![a](<a b.png>)"), HasSubstr(R"(src="data:image/png;base64,UE5H")"));
  for (const char* picture :
       {"![a](../data/secret.png)", "![a](solution.tex)", "![a](https://example.edu/a.png)"}) {
    EXPECT_THAT(html(picture), Not(HasSubstr("src"))) << picture;
  }
}

}  // namespace
}  // namespace judge::server
