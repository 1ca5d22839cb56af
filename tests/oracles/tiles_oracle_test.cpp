#include "oracles/tiles/tiles_oracle.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "oracles/tiles/generate.hpp"
#include "oracles/tiles/tileboard_oracle.hpp"

namespace oracles::tiles {
namespace {

using testing::HasSubstr;

constexpr std::string_view two_moves_away = "1\n3\n1 2 3 4 7 5 0 6 8\n1 2 3 4 0 5 6 7 8\n";

std::unique_ptr<Oracle> answered(std::string_view input, std::initializer_list<std::string_view> lines) {
  auto oracle = make_oracle(input);
  std::string said;
  oracle->open(said);
  for (const std::string_view line : lines) oracle->hear(line, said);
  return oracle;
}

TEST(TilesOracle, PosesEachBoardAfterTheAnswerBefore) {
  const auto oracle = make_oracle("2  # boards\n2\n1 2\n3 0\n1 2 3 0\n\n2\n2 1 3 0\n1 2 3 0");
  std::string said;
  oracle->open(said);
  EXPECT_EQ(std::exchange(said, ""), "2\n2\n1 2 3 0\n1 2 3 0\n");
  oracle->hear("MOVES", said);
  EXPECT_EQ(std::exchange(said, ""), "2\n2 1 3 0\n1 2 3 0\n");
  EXPECT_FALSE(oracle->ruling());
  oracle->hear("unsolvable", said);
  EXPECT_EQ(said, "");
  EXPECT_EQ(oracle->ruling().value().kind, Ruling::Kind::accepted);
}

TEST(TilesOracle, GivesEachAnswerItsReason) {
  for (const auto& [line, reason] :
       std::initializer_list<std::pair<const char*, const char*>>{{"MOVES RU", ""},
                                                                  {"moves \t ru", ""},
                                                                  {"MOVES RUDU", ""},
                                                                  {"MOVES RUD", "not_solved"},
                                                                  {"MOVES", "not_solved"},
                                                                  {"MOVES RUUU", "illegal_move"},
                                                                  {"MOVES L", "illegal_move"},
                                                                  {"UNSOLVABLE", "claimed_unsolvable"},
                                                                  {"MOVES R U", "protocol"},
                                                                  {"MOVES RX", "protocol"},
                                                                  {"MOVESRU", "protocol"},
                                                                  {"UNSOLVABLE RU", "protocol"}}) {
    const Ruling ruling = answered(two_moves_away, {line})->ruling().value();
    EXPECT_EQ(ruling.reason, reason) << line;
    EXPECT_EQ(ruling.kind == Ruling::Kind::accepted, *reason == '\0') << line;
  }
}

TEST(TilesOracle, ShowsTheBoardBeforeAnIllegalMove) {
  const auto oracle = answered(two_moves_away, {"MOVES RRR"});
  EXPECT_THAT(oracle->ruling().value().message, HasSubstr("move 3 (R) takes the blank right"));
  EXPECT_THAT(oracle->ruling().value().message, HasSubstr("[1 2 3 4 7 5 6 8 0]"));
  EXPECT_EQ(oracle->drawing(),
            "before move 3 (R)    goal\n"
            "+-------+            +-------+\n"
            "| 1 2 3 |            | 1 2 3 |\n"
            "| 4 7 5 |            | 4 . 5 |\n"
            "| 6 8 . |            | 6 7 8 |\n"
            "+-------+            +-------+\n");
}

TEST(TilesOracle, ExplainsParityAndCommonMisreadings) {
  const Ruling ruling = answered("1 2  3 1 0 2  2 1 3 0", {"MOVES L"})->ruling().value();
  EXPECT_EQ(ruling.reason, "claimed_solvable");
  EXPECT_THAT(ruling.message, HasSubstr("start has 2 inversions and its blank in row 2"));
  EXPECT_THAT(answered(two_moves_away, {"MOVES LD"})->ruling().value().message, HasSubstr("not the tile"));
  EXPECT_THAT(answered(two_moves_away, {"MOVES UR"})->ruling().value().message, HasSubstr("read backwards"));
}

TEST(TilesOracle, MarksAreTheShareOfShortestAnswers) {
  const auto input = "shortest 2  2 1 2 0 3 1 2 3 0  2 1 2 0 3 1 2 3 0";
  EXPECT_EQ(answered(input, {"MOVES R", "MOVES R"})->ruling().value().marks, 1);
  const Ruling ruling = answered(input, {"MOVES R", "MOVES RLR"})->ruling().value();
  EXPECT_EQ(ruling.kind, Ruling::Kind::accepted);
  EXPECT_EQ(ruling.marks, 0.5);
  EXPECT_THAT(ruling.message, HasSubstr("Board 2 took 3 moves; the fewest is 1"));
}

int line_of_error(std::unique_ptr<Oracle> (*make)(std::string_view), std::string_view input) {
  try {
    make(input);
  } catch (const InputError& error) {
    return error.line;
  }
  return -1;
}

TEST(TilesOracle, NamesTheLineOfABadInput) {
  EXPECT_EQ(line_of_error(make_oracle, ""), 0);
  EXPECT_EQ(line_of_error(make_oracle, "1\n2\n1 2 3 3\n1 2 3 0\n"), 3);
  EXPECT_EQ(line_of_error(make_oracle, "1\n2\n1 2 3 0\n1 2 3 4\n"), 4);
  EXPECT_EQ(line_of_error(make_oracle, "2\n2\n1 2 3 0\n1 2 3 0\n"), 4);
  EXPECT_EQ(line_of_error(make_oracle, "1\n2\n1 2 3 0\n1 2 3 0\n2\n"), 5);
  EXPECT_EQ(line_of_error(make_oracle, "shortest\n1\n4\n1\n"), 3);
  EXPECT_EQ(line_of_error(make_tileboard_oracle, "seed 1\n"), 1);
  EXPECT_EQ(line_of_error(make_tileboard_oracle, "derives\nmove 2 1 2 3 0 D\n"), 2);
  EXPECT_EQ(line_of_error(make_tileboard_oracle, "derives\nsolved 2 1 2 3 0\n"), 2);
  EXPECT_EQ(line_of_error(make_tileboard_oracle, "game\nderives\n"), 2);
}

TEST(TileGenerators, GiveValidTestsThatDependOnTheSeedAlone) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    for (const auto& [name, text] : generate_tests(seed)) EXPECT_NO_THROW(make_oracle(text)) << name;
    for (const auto& [name, text] : generate_tileboard_tests(seed)) {
      EXPECT_NO_THROW(make_tileboard_oracle(text)) << name;
    }
  }
  EXPECT_NE(generate_tests(1), generate_tests(2));
  EXPECT_NE(generate_tileboard_tests(1), generate_tileboard_tests(2));
}

}  // namespace
}  // namespace oracles::tiles
