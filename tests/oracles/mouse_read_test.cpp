#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <optional>
#include <string>

#include "oracles/mouse/draw.hpp"
#include "oracles/mouse/read.hpp"
#include "oracles/oracle.hpp"
#include "oracles/random.hpp"

namespace oracles::mouse {
namespace {

const std::string in_posts =
    "o---o---o---o\n"
    "| G |       |\n"
    "o   o   o---o\n"
    "|     S     |\n"
    "o---o---o---o\n";
const std::string in_blocks =
    "#####\n"
    "#S#C#\n"
    "#   #\n"
    "#####\n";
const std::string game_map = "type octile\nheight 2\nwidth 4\nmap\n@S.T\nWG@.\n";

std::string with_line_ends(const std::string& text, const std::string& end) {
  std::string out;
  for (const char c : text) out += c == '\n' ? end : std::string(1, c);
  return out;
}

std::string maze_scene(const Maze& maze) { return trek_scene(Trek(maze), "", std::nullopt); }

TEST(MazeReading, MicromouseText) {
  EXPECT_EQ(
      maze_scene(read_maze(in_posts)),
      R"({"kind":"mouse","rows":2,"cols":3,"start":[1,1],"cheese":[[0,0]],"walls":["b97","c47"],"reachable":6})");
}

TEST(MazeReading, PostsMayBePlusSignsAtAnyPitchAndIndented) {
  EXPECT_EQ(read_maze("  +-+-+-+\n  |G|   |\n  + + +-+\n  |  S  |\n  +-+-+-+"), read_maze(in_posts));
}

TEST(MazeReading, WithoutMarksTheStartIsBottomLeftAndThereIsNoCheese) {
  EXPECT_EQ(
      maze_scene(read_maze("+--+--+\n|     |\n+  +--+\n|     |\n+--+--+\n")),
      R"({"kind":"mouse","rows":2,"cols":2,"start":[1,0],"cheese":[],"walls":["97","c7"],"reachable":4})");
}

TEST(MazeReading, BlockGrid) {
  EXPECT_EQ(maze_scene(read_maze(in_blocks)),
            R"({"kind":"mouse","rows":4,"cols":5,"start":[1,1],)"
            R"("cheese":[[1,3]],"walls":["fffff","fbfbf","fc56f","fffff"],"reachable":5})");
  EXPECT_EQ(read_maze("  #####\n  #A#B#\n  #...#\n  #####"), read_maze(in_blocks));
}

TEST(MazeReading, WithoutABorderShortLinesAndLinesOfSpacesAreFloor) {
  EXPECT_EQ(read_maze("A\n## #\n    \n B\n"), read_maze("S...\n##.#\n....\n.G..\n"));
}

TEST(MazeReading, GameMapStartsInTheFirstOpenCellAndHidesItsCheese) {
  const Maze maze = read_maze(game_map);
  EXPECT_EQ(maze, read_maze("cheese: adaptive\n#S.#\n#.#.\n"));
  EXPECT_TRUE(maze.adaptive);
}

TEST(MazeReading, SettingsMayStandAboveOrBelow) {
  const Maze maze = read_maze("Cheese : Adaptive\n" + in_posts + "bounds: 20 x 30\n");
  EXPECT_TRUE(maze.adaptive);
  EXPECT_FALSE(maze.has_cheese(0));
  EXPECT_EQ(maze.bounds, (Size{20, 30}));
}

TEST(MazeReading, HowItWasSavedChangesNothing) {
  for (const std::string& text : {in_posts, in_blocks, game_map}) {
    const Maze clean = read_maze(text);
    for (const char* end : {"\r\n", "\n\n", " \t\n", "\n  \n", "\xC2\xA0\n"}) {
      EXPECT_EQ(read_maze(with_line_ends(text, end)), clean) << text;
    }
    for (const char* above :
         {"\xEF\xBB\xBF", "\n\n", "Week 3\n======\n", "# My maze, v2.\n", "### Maze 1 ###\n",
          "Cheese: the hard one\n", "open plan\n", "4 5\n", "Map\n", "type A maze\n"}) {
      EXPECT_EQ(read_maze(above + text), clean) << above << text;
    }
  }
}

TEST(MazeReading, ErrorsGiveLineColumnAndCause) {
  struct Case {
    std::string text;
    int line;
    int column;
    std::string cause;
  };
  const Case cases[] = {
      {"", 1, 1, "no maze"},
      {"+---+\n", 1, 1, "no cells"},
      {"| S |\n+---+\n", 1, 1, "top rim"},
      {"+---+\n| S |\n", 2, 1, "bottom rim"},
      {"+---+\n| S |\n+   +\n", 3, 2, "rim must be closed"},
      {"+---+\n| S\n+---+\n", 2, 5, "the line ends"},
      {"+---+\n| S |  |\n+---+\n", 2, 8, "the line to end"},
      {"title\n\n+---+\n| x |\n+---+\n", 4, 3, "found \"x\""},
      {"+---+\n|\tS |\n+---+\n", 2, 2, "found \"\\t\""},
      {"+---+---+\n| S   S |\n+---+---+\n", 2, 7, "second start"},
      {"+---+---+\n| S  |  |\n+---+---+\n", 2, 6, "found \"|\""},
      {"+---+--+\n| S    |\n+---+--+\n", 1, 8, "found \"+\""},
      {"+---+\n| S |\n+- -+\n|   |\n+---+\n", 3, 3, "between two posts"},
      {"+---+\n| S |\n+---\n|   |\n+---+\n", 3, 5, "a post"},
      {in_posts + "the end\n", 6, 1, "below the maze"},
      {"###\n#.#\n###\n", 1, 1, "no start"},
      {"#x##\n#S.#\n", 1, 2, "found \"x\""},
      {"####\n#S\xC3\xA9#\n", 2, 3, "found \"é\""},
      {"S.\n.A\n", 2, 2, "second start"},
      {"S" + std::string(4096, '.'), 1, 1, "longer than 4096"},
      {"type octile\nheight 2\nwidth 2\nmap\n..\n", 5, 1, "height is 2"},
      {"type octile\nheight 1\nwidth 2\nmap\n...\n", 5, 3, "width"},
      {"type octile\nheight 1\nwidth 2\nmap\n.\n", 5, 2, "all 2 columns"},
      {"type octile\nheight 99999999999\nwidth 2\nmap\n", 2, 8, "from 1 to 4096"},
      {"type octile\nheight 1\nwidth 1\nmap\n@\n", 5, 1, "no open cell"},
      {"chese: adaptive\nS.\n", 1, 1, "cheese: adaptive"},
      {"Title\nbounds 40 60\nS.\n", 2, 1, "bounds: ROWS COLS"},
      {"cheese: adaptve\nS.\n", 1, 9, "cheese: adaptive"},
      {"bounds: 9\nS.\n", 1, 9, "ROWS COLS"},
      {"bounds: 1 1\nS.\n", 1, 9, "smaller than the maze"},
      {"bounds: 5 5\nbounds: 6 6\nS.\n", 2, 1, "already set on line 1"},
  };
  for (const Case& bad : cases) {
    try {
      read_maze(bad.text);
      ADD_FAILURE() << "no error for\n" << bad.text;
    } catch (const InputError& error) {
      EXPECT_EQ(std::pair(error.line, error.column), std::pair(bad.line, bad.column)) << bad.text;
      EXPECT_THAT(error.what(), testing::HasSubstr(bad.cause)) << bad.text;
    }
  }
}

TEST(MazeReading, ADamagedFileIsRefusedWithAPlaceOrReadAsASoundMaze) {
  Random random(1);
  const std::string alphabet = "o+-|#. SG@\n\t1x";
  int sound = 0;
  int refused = 0;
  for (int round = 0; round < 6000; ++round) {
    std::string text = std::array{in_posts, in_blocks, game_map}[round % 3];
    for (int edit = 0; edit <= round % 4; ++edit) {
      const std::size_t at = random.below(text.size());
      const std::size_t removed = random.below(3);
      const std::size_t added = random.below(2);
      text.replace(at, removed, added, alphabet[random.below(alphabet.size())]);
    }
    std::optional<Maze> maze;
    try {
      maze = read_maze(text);
    } catch (const InputError& error) {
      EXPECT_GE(std::min(error.line, error.column), 1) << text;
      ++refused;
      continue;
    }
    EXPECT_FALSE(maze->is_solid(maze->start)) << text;
    EXPECT_EQ(read_maze(write_maze(*maze)), *maze) << text;
    ++sound;
  }
  EXPECT_GT(sound, 100);
  EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace oracles::mouse
