#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <algorithm>
#include <array>
#include <set>

#include "oracles/protocol.hpp"
#include "oracles/river/fault.hpp"
#include "oracles/river/foxhen.hpp"
#include "oracles/river/generate.hpp"
#include "oracles/river/oracle.hpp"
#include "tests/oracles/property.hpp"

namespace oracles::river {
namespace {

using testing::HasSubstr;

// Shares nothing with the oracle: every animal has a bit that says which bank it is on, and a trip flips
// bits.
class AnimalByAnimal {
 public:
  explicit AnimalByAnimal(Puzzle asked) : puzzle_(asked), all_((1U << (asked.foxes + asked.hens)) - 1) {
    walk(all_, 1, {});
  }
  std::set<Crossing> solutions;

 private:
  Bank count(unsigned animals, int boats) const {
    return {__builtin_popcount(animals >> puzzle_.hens),
            __builtin_popcount(animals & ((1U << puzzle_.hens) - 1)), boats};
  }

  void walk(unsigned left, int boat, Crossing path) {
    for (const unsigned side : {left, all_ & ~left}) {
      const Bank bank = count(side, 0);
      if (bank.hens > 0 && bank.hens < bank.foxes) return;
    }
    if (std::ranges::count(path, count(left, boat)) > 0) return;
    path.push_back(count(left, boat));
    if (left == 0) solutions.insert(path);
    const unsigned beside_boat = boat == 1 ? left : all_ & ~left;
    std::set<Bank> tried;
    for (unsigned crew = beside_boat; crew != 0 && left != 0; crew = (crew - 1) & beside_boat) {
      if (__builtin_popcount(crew) <= puzzle_.seats && tried.insert(count(crew, 0)).second)
        walk(left ^ crew, 1 - boat, path);
    }
  }

  Puzzle puzzle_;
  unsigned all_;
};

std::vector<std::string> solution_lines(Puzzle puzzle) {
  std::vector<std::string> lines;
  for (const Crossing& crossing : all_solutions(puzzle)) lines.push_back(to_text(crossing));
  return lines;
}

// "accepted", the reason for anything else, or "open" while there is no ruling.
std::string tell(Oracle& oracle, const std::vector<std::string>& lines) {
  std::string said;
  for (const std::string& line : lines) {
    if (!oracle.ruling()) oracle.hear(line, said);
  }
  if (!oracle.ruling()) return "open";
  return oracle.ruling()->kind == Ruling::Kind::accepted ? "accepted" : oracle.ruling()->reason;
}

TEST(River, KnownCounts) {
  const std::vector<std::pair<std::string, std::size_t>> counts{
      {"1 1 2", 1},   {"2 2 2", 4},   {"3 3 2", 4}, {"2 3 2", 16}, {"3 4 2", 49}, {"3 3 3", 94},
      {"4 4 3", 200}, {"5 5 3", 361}, {"4 4 2", 0}, {"6 6 3", 0},  {"3 2 2", 0},  {"100 100 3", 0}};
  for (const auto& [text, count] : counts) EXPECT_EQ(all_solutions(read_puzzle(text)).size(), count) << text;
}

TEST(River, SolutionsAreThoseOfBruteForce) {
  for (int foxes = 0; foxes <= 4; ++foxes) {
    for (int hens = foxes == 0 ? 1 : 0; hens <= (foxes == 4 ? 4 : 3); ++hens) {
      for (int seats = 1; seats <= 3; ++seats) {
        const Puzzle puzzle{foxes, hens, seats};
        const std::set<Crossing> expected = AnimalByAnimal(puzzle).solutions;
        EXPECT_TRUE(std::ranges::equal(all_solutions(puzzle), expected)) << foxes << hens << seats;
      }
    }
  }
}

TEST(River, AnEditedSolutionPassesOnlyIfBruteForceFindsIt) {
  const Puzzle puzzle{3, 3, 3};
  const std::set<Crossing> truth = AnimalByAnimal(puzzle).solutions;
  std::size_t passed = 0;
  for (const Crossing& solution : truth) {
    for (std::size_t at = 0; at < solution.size(); ++at) {
      std::vector<Crossing> edits(3, solution);
      edits[0].resize(at);
      edits[1].erase(edits[1].begin() + at, edits[1].begin() + std::min(at + 2, solution.size()));
      edits[2].insert(edits[2].begin() + at, solution.begin() + at,
                      solution.begin() + std::min(at + 2, solution.size()));
      for (const Bank change :
           std::array<Bank, 6>{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {1, 1, 0}, {0, 0, 1}}}) {
        const Bank old = solution[at];
        edits.emplace_back(solution)[at] = {old.foxes + change.foxes, old.hens + change.hens,
                                            old.boats ^ change.boats};
      }
      for (const Crossing& edit : edits) {
        ASSERT_EQ(!first_fault(puzzle, edit), truth.contains(edit)) << to_text(edit);
        passed += truth.count(edit);
      }
    }
  }
  EXPECT_GT(passed, 0);
}

TEST(River, AStreamPassesOnlyWithEverySolutionOnce) {
  const std::vector<std::string> all = solution_lines({2, 2, 2});
  EXPECT_TRUE(check_seeded([&] {
    auto lines =
        *rc::gen::container<std::vector<std::string>>(*rc::gen::inRange(3, 6), rc::gen::elementOf(all));
    const std::size_t different = std::set(lines.begin(), lines.end()).size();
    const std::string expected = different < lines.size() ? "duplicate_solution"
                                 : different < 4          ? "missing_solution"
                                                          : "accepted";
    lines.emplace_back("end");
    RC_ASSERT(tell(*make_oracle("2 2 2"), lines) == expected);
  }));
  EXPECT_EQ(tell(*make_oracle("2 2 2"), {all[3], all[1], all[0], all[2], "End"}), "accepted");
  EXPECT_EQ(tell(*make_oracle("1 1 2"), {"[ [1, 1, 1] ,\t[0,0,0] ]", "END"}), "accepted");
  EXPECT_EQ(tell(*make_oracle("4 4 2"), {"END"}), "accepted");
}

TEST(River, EachFaultHasItsReasonStepAndBank) {
  const std::vector<std::array<std::string, 3>> cases{
      {"[]", "wrong_start", "empty"},
      {"[[0,0,0],[3,3,1]]", "wrong_start", "backwards"},
      {"[[3,3,1],[2,2,0]]", "wrong_end", "Solution 1, step 1: it stops at [2,2,0]"},
      {"[[3,3,1],[0,3,0]]", "illegal_trip", "3 animals leave the left bank in a boat for 2"},
      {"[[3,3,1],[3,3,0]]", "illegal_trip", "empty"},
      {"[[3,3,1],[2,2,1]]", "illegal_trip", "stays at the left bank"},
      {"[[3,3,1],[2,2,2]]", "illegal_trip", "1 or 0"},
      {"[[3,3,1],[2,2,0],[1,3,1]]", "illegal_trip", "leave the left bank, but the boat is at the right"},
      {"[[3,3,1],[1,3,0],[1,4,1]]", "illegal_trip", "more animals leave the right bank than it has"},
      {"[[3,3,1],[-2147483648,3,0]]", "illegal_trip", "more animals leave the left bank"},
      {"[[3,3,1],[3,2,0]]", "unsafe_state", "3 foxes eat 2 hens on the left bank"},
      {"[[3,3,1],[1,3,0],[2,3,1],[1,2,0]]", "unsafe_state",
       "step 3: at [1,2,0], 2 foxes eat 1 hen on the right"},
      {"[[3,3,1],[2,2,0],[3,3,1]]", "cycle", "as they were at step 0"},
      {"[[3,3,1],]", "protocol", "\"[[3,3,1],]\""},
      {"[[3,3,1]] x", "protocol", "stderr"},
      {"[[3,3]]", "protocol", "Expected"},
      {"[[99999999999,3,1]]", "protocol", "Expected"}};
  for (const auto& [line, reason, words] : cases) {
    const auto oracle = make_oracle("3 3 2");
    ASSERT_EQ(tell(*oracle, {line}), reason) << line;
    EXPECT_THAT(oracle->ruling()->message, HasSubstr(words));
  }
  EXPECT_EQ(tell(*make_oracle("2 1 3"), {"[[2,1,1],[0,0,0]]"}), "unsafe_state");
}

TEST(River, TheDrawingShowsWhoIsEaten) {
  const auto oracle = make_oracle("3 3 2");
  tell(*oracle, {"[[3,3,1],[3,2,0],[3,3,1]]"});
  EXPECT_EQ(
      oracle->drawing(),
      "step  state        left bank      river      right bank\n"
      "0     [3,3,1]      FFF HHH    |\\__/~~~~~~~|\n"
      "1     [3,2,0]      FFF xx     |~~~~~~~\\__/|  H          <- 3 foxes eat 2 hens on the left bank\n"
      "F fox, H hen, x eaten hen, \\__/ boat\n");
}

TEST(River, BadInputIsRefused) {
  for (const char* input : {"", "3 3", "3 3 2 1", "3,3,2", "-1 3 2", "0 0 2", "3 3 0", "101 101 2"}) {
    EXPECT_THROW(make_oracle(input), InputError) << input;
  }
}

TEST(River, EveryGeneratedGroupHasPuzzlesWithAndWithoutSolutions) {
  std::set<std::map<std::string, std::string>> suites;
  std::map<std::string, std::size_t> counts;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    std::map<std::string, std::set<bool>> solvable;
    for (const auto& [name, input] : *suites.insert(generate_tests(seed)).first) {
      if (!counts.contains(input)) counts[input] = all_solutions(read_puzzle(input)).size();
      EXPECT_LT(counts[input], 1000) << input;
      solvable[name.substr(0, name.rfind('/'))].insert(counts[input] > 0);
    }
    for (const auto& [group, kinds] : solvable) EXPECT_EQ(kinds.size(), 2) << group;
  }
  EXPECT_GT(suites.size(), 15);
}

TEST(Foxhen, PartOneMayRepeatAndChecksAThousandAnswersMore) {
  const std::vector<std::string> all = solution_lines({2, 2, 2});
  for (const std::string& last : {all[0], std::string("[[2,2,1],[0,0,0]]")}) {
    const auto oracle = make_foxhen_oracle("foxhen/6\n");
    tell(*oracle, std::vector(2000, all[0]));
    tell(*oracle, {all[1], all[2]});
    EXPECT_FALSE(oracle->earned());
    EXPECT_EQ(tell(*oracle, std::vector(1000, all[3])), "open");
    EXPECT_TRUE(oracle->earned());
    EXPECT_EQ(tell(*oracle, {last}), last == all[0] ? "accepted" : "illegal_trip");
  }
}

TEST(Foxhen, HowTheSearchEndsMattersInPartOneOnlyBeforeTheFourthSolution) {
  const std::vector<std::array<std::string, 4>> cases{
      // the ending; part 1 at once; part 1 after all four; part 2 after all four
      {"END", "missing_solution", "accepted", "accepted"},
      {"HALT", "early_exit", "accepted", "early_exit"},
      {"EXCEPTION oops", "exception", "accepted", "exception"},
      {"UNDEFINED not/1", "undefined_predicate", "accepted", "undefined_predicate"},
      {"DATABASE assertz/1", "database", "database", "database"},
      {"end", "protocol", "protocol", "protocol"}};
  for (const auto& [ending, at_once, one, two] : cases) {
    EXPECT_EQ(tell(*make_foxhen_oracle("foxhen/6"), {ending}), at_once);
    const auto first = make_foxhen_oracle("foxhen/6");
    tell(*first, solution_lines({2, 2, 2}));
    EXPECT_EQ(tell(*first, {ending}), one);
    const auto second = make_foxhen_oracle("solve/1");
    tell(*second, solution_lines({3, 3, 2}));
    EXPECT_FALSE(second->earned());
    EXPECT_EQ(tell(*second, {ending}), two);
  }
}

}  // namespace
}  // namespace oracles::river
