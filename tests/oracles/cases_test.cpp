#include <gmock/gmock.h>

#include <set>

#include "oracles/registry.hpp"
#include "oracles/river/assignment.hpp"

namespace oracles {
namespace {

TEST(RandomCases, AreReadableAndSoIsEverySimplerOne) {
  for (const Registration& oracle : registry()) {
    for (std::size_t number = 0; number < 12; ++number) {
      std::string input = oracle.random_case(number, number, {});
      EXPECT_EQ(input, oracle.random_case(number, number, {}));
      for (std::set<std::string> seen; true;) {
        ASSERT_NO_THROW(oracle.make(input, {})) << oracle.name << '\n' << input;
        ASSERT_TRUE(seen.insert(input).second) << oracle.name << " goes round in a circle at\n" << input;
        const std::vector<std::string> simpler = oracle.simpler_cases(input);
        if (simpler.empty()) break;
        input = simpler[simpler.size() / 2];
      }
    }
  }
}

TEST(Assignment, AQuerysVariablesSayWhatAnAnswerIs) {
  const auto parts =
      river::read_assignment({{"part1.predicate", "ferry/6"}, {"part2.query", " go([3,3,1],\nPath)."}});
  EXPECT_EQ(std::tuple(parts[0].query, parts[0].states), std::tuple("ferry(S1,S2,S3,S4,S5,S6)", 6U));
  EXPECT_EQ(std::tuple(parts[1].predicate, parts[1].states), std::tuple("go/2", 0U));
  EXPECT_EQ(parts[1].request, "go([3,3,1], Path)");
}

TEST(Parameters, AWrongOneIsRefusedByItsKey) {
  for (const auto& [name, key, value] :
       std::vector<std::array<std::string, 3>>{{"mouse", "moves_per_cell", "0"},
                                               {"mouse", "spare_moves", "1.5"},
                                               {"mouse", "full_marks_moves_per_cell", "101"},
                                               {"river", "foxes", "3"},
                                               {"foxhen", "part2.query", "solve(P), halt"},
                                               {"foxhen", "part2.query", "solve(_)"},
                                               {"foxhen", "part2.query", "solve (P)"},
                                               {"foxhen", "part2.predicate", "solve"},
                                               {"foxhen", "part2.may_repeat", "yes"},
                                               {"foxhen", "part2.wolves", "1"}}) {
    try {
      find_oracle(name)->check({{key, value}});
      ADD_FAILURE() << key << " may be " << value;
    } catch (const ParameterError& error) {
      EXPECT_EQ(error.key, key);
    }
  }
}

TEST(Parameters, APuzzleThatNoProgramCouldPassIsRefused) {
  EXPECT_THROW(river::read_assignment({{"part1.predicate", "foxhen/5"}}), ParameterError);
  EXPECT_THROW(river::read_assignment({{"part2.hens", "50"}, {"part2.seats", "9"}}), ParameterError);
}

}  // namespace
}  // namespace oracles
