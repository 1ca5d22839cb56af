#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "oracles/mouse/oracle.hpp"

namespace oracles::mouse {
namespace {

using testing::HasSubstr;

struct MouseGame {
  explicit MouseGame(std::string_view maze) : oracle(make_oracle(maze)) { oracle->open(said); }

  MouseGame& send(const std::vector<std::string>& lines, int times = 1) {
    for (int i = 0; i < times; ++i) {
      for (const std::string& line : lines) {
        EXPECT_FALSE(oracle->ruling()) << "ruled before " << line;
        oracle->hear(line, said);
      }
    }
    return *this;
  }

  Ruling ruling() const { return oracle->ruling().value(); }
  std::string outcome() const {
    return ruling().kind == Ruling::Kind::accepted ? "accepted" : ruling().reason;
  }

  std::unique_ptr<Oracle> oracle;
  std::string said;
};

TEST(MouseOracle, AnswersAsTheMazeIs) {
  MouseGame game("bounds: 7 9\nS.\n#C");
  game.send({"SNIFF", "MOVE N", "MOVE W", "MOVE S", "MOVE E", "MOVE S", "SNIFF", "FOUND"});
  EXPECT_EQ(game.said, "7 9\nNO\nWALL\nWALL\nWALL\nOK\nOK\nYES\n");
  EXPECT_EQ(game.outcome(), "accepted");
  EXPECT_EQ(game.ruling().reason, "");
}

TEST(MouseOracle, ForgivesCaseAndSpacing) {
  EXPECT_EQ(MouseGame("S.C").send({"MOVE e", "move \t E", "Sniff", "found"}).outcome(), "accepted");
}

TEST(MouseOracle, AnythingElseIsAProtocolError) {
  for (const char* line :
       {"MOVE", "MOVE X", "MOVE NORTH", "MOVE N E", "MOVEN", "MOVE \x0e", "SNIFF N", "NONE!"}) {
    EXPECT_EQ(MouseGame("S").send({line}).outcome(), "protocol") << line;
  }
  EXPECT_THAT(MouseGame("S").send({"MOVE\xC2\xA0N"}).ruling().message, HasSubstr("\"MOVE\\u00a0N\""));
}

TEST(MouseOracle, LuckNeverPasses) {
  EXPECT_EQ(MouseGame("SC").send({"MOVE E", "FOUND"}).outcome(), "false_found");
  EXPECT_EQ(MouseGame("SC").send({"SNIFF", "FOUND"}).outcome(), "false_found");
  EXPECT_EQ(MouseGame("SC").send({"MOVE E", "SNIFF", "MOVE W", "FOUND"}).outcome(), "false_found");
  EXPECT_EQ(MouseGame("SCC").send({"MOVE E", "SNIFF", "MOVE E", "FOUND"}).outcome(), "false_found");
  EXPECT_EQ(MouseGame("S").send({"NONE"}).outcome(), "gave_up");
  EXPECT_EQ(MouseGame("S.").send({"SNIFF", "SNIFF", "MOVE E", "NONE"}).outcome(), "gave_up");
  EXPECT_EQ(MouseGame("SC").send({"SNIFF", "MOVE E", "SNIFF", "NONE"}).outcome(), "gave_up");
}

TEST(MouseOracle, TheMouseMayComeBackToCheeseThatItSmelt) {
  EXPECT_EQ(MouseGame("SC").send({"MOVE E", "SNIFF", "MOVE W", "MOVE E", "FOUND"}).outcome(), "accepted");
}

TEST(MouseOracle, CheeseOutOfReachIsNone) {
  EXPECT_EQ(MouseGame("S.#C").send({"SNIFF", "MOVE E", "SNIFF", "NONE"}).outcome(), "accepted");
}

TEST(MouseOracle, AdaptiveCheeseIsInTheLastCellSniffedAndStaysThere) {
  MouseGame game("cheese: adaptive\nS..#.");
  game.send({"SNIFF", "SNIFF", "MOVE E", "MOVE E", "SNIFF", "MOVE W"});
  EXPECT_THAT(game.oracle->scene(), HasSubstr(R"("cheese":[])"));
  game.send({"SNIFF", "MOVE W", "SNIFF", "MOVE E", "SNIFF", "FOUND"});
  EXPECT_EQ(game.said, "1 5\nNO\nNO\nOK\nOK\nNO\nOK\nYES\nOK\nNO\nOK\nYES\n");
  EXPECT_THAT(game.oracle->scene(), HasSubstr(R"("cheese":[[0,1]])"));
  EXPECT_EQ(game.outcome(), "accepted");
}

TEST(MouseOracle, MarksFallFromEightMovesACellToHalfAtTheBudget) {
  for (const auto& [moves, marks] : {std::pair(16, 1.0), {17, 1 - 0.5 / 284}, {158, 0.75}, {300, 0.5}}) {
    MouseGame game("SC#.");
    game.send({"MOVE E"}, moves).send({"SNIFF", "FOUND"});
    EXPECT_EQ(game.outcome(), "accepted");
    EXPECT_DOUBLE_EQ(game.ruling().marks, marks);
    EXPECT_EQ(game.ruling().reason, moves > 16 ? "many_moves" : "");
  }
}

TEST(MouseOracle, MovesAndSniffsHaveABudgetEach) {
  EXPECT_EQ(MouseGame("S").send({"MOVE N", "SNIFF"}, 200).send({"NONE"}).outcome(), "accepted");
  EXPECT_EQ(MouseGame("S").send({"MOVE N"}, 201).outcome(), "move_budget");
  EXPECT_EQ(MouseGame("S").send({"SNIFF"}, 201).outcome(), "move_budget");
}

TEST(MouseOracle, MessagesSayWhatToMend) {
  EXPECT_THAT(MouseGame("S..").send({"SNIFF", "MOVE E", "NONE"}).ruling().message,
              HasSubstr("2 of 3 reachable cells not sniffed, such as row 1, column 2, where it had been"));
  EXPECT_THAT(MouseGame("S").send({"SNIFF"}).send({"MOVE N"}, 201).ruling().message, HasSubstr("say NONE"));
  EXPECT_THAT(MouseGame("SC").send({"MOVE E", "SNIFF", "MOVE W", "FOUND"}).ruling().message,
              HasSubstr("smelt the cheese at row 1, column 2 and walked on"));
}

TEST(MouseOracle, DrawsThePathTaken) {
  MouseGame game("+---+---+---+\n| S     | G |\n+---+   +   +\n|           |\n+---+---+---+");
  game.send({"SNIFF", "MOVE E", "MOVE S", "SNIFF", "MOVE W", "SNIFF"});
  EXPECT_THAT(game.oracle->drawing(), testing::StartsWith("+---+---+---+\n"
                                                          "| S . v?| C | 1\n"
                                                          "+---+ . +   +\n"
                                                          "| @ . <     | 2\n"
                                                          "+---+---+---+\n"
                                                          "  1   2   3\n"));
}

TEST(MouseOracle, AnOutsizeMazeIsCroppedAndGivenMoreTime) {
  std::string hall = "S";
  for (int row = 0; row < 200; ++row) hall += std::string(row == 0 ? 199 : 200, '.') + "\n";
  MouseGame game(hall);
  game.send({"MOVE E", "MOVE S"}, 100);
  EXPECT_THAT(game.oracle->drawing(), HasSubstr("Rows 90 to 112 and columns 88 to 113 of a 200x200 maze"));
  EXPECT_THAT(game.oracle->drawing(), HasSubstr(" @?"));
  EXPECT_EQ(game.oracle->workload(), 4);
  EXPECT_EQ(make_oracle("S.")->workload(), 1);
}

}  // namespace
}  // namespace oracles::mouse
