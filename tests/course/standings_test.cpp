#include "judge/course/standings.hpp"

#include <gmock/gmock.h>

#include "judge/base/clock.hpp"
#include "judge/model/result/verdict.hpp"

namespace judge::course {
namespace {

constexpr base::Millis kMinute = 60'000;

struct ContestTry {
  int minute;
  std::optional<model::Verdict> verdict;
  double score = 0;
};

Cell cell_after(const std::vector<ContestTry>& tries, const Contest& contest, bool behind_freeze = false) {
  Cell cell;
  for (const ContestTry& one : tries) {
    count_entry(cell,
                {.submitted_at = one.minute * kMinute + 59'999, .verdict = one.verdict, .score = one.score},
                contest, behind_freeze);
  }
  return cell;
}

TEST(Contest, PenaltyCountsRejectedTriesBeforeTheFirstAcceptedOne) {
  using enum model::Verdict;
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
  for (const model::Verdict hidden : {model::Verdict::AC, model::Verdict::WA, model::Verdict::CE}) {
    const Cell cell =
        cell_after({{1, model::Verdict::WA, 10}, {60, hidden, 100}, {61, model::Verdict::WA}}, contest, true);
    EXPECT_EQ(std::tuple(cell.score, cell.solved, cell.tries, cell.pending), std::tuple(10.0, false, 1, 2));
  }
}

TEST(Contest, ByScoreABetterAcceptedTryStillCounts) {
  EXPECT_EQ(
      cell_after({{1, model::Verdict::AC, 70}, {2, model::Verdict::AC, 90}, {3, model::Verdict::WA, 10}}, {})
          .score,
      90);
}

}  // namespace

}  // namespace judge::course
