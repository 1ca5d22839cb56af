#include <gtest/gtest.h>

#include <string>

#include "oracles/mouse/analysis.hpp"
#include "oracles/mouse/draw.hpp"
#include "oracles/mouse/generate.hpp"
#include "oracles/mouse/read.hpp"

namespace oracles::mouse {
namespace {

// One letter for each of wall follower, backtracker without memory, least-visited cell and random walk.
std::string fates(const Maze& maze) {
  std::string letters;
  for (const Attempt& attempt : analyse(maze).attempts) letters += "pgb"[static_cast<int>(attempt.outcome)];
  return letters;
}

void expect_as_ordered(const Recipe& recipe, std::uint64_t seed) {
  const Maze maze = generate_maze(recipe, seed);
  SCOPED_TRACE(write_maze(maze));
  EXPECT_EQ(read_maze(write_maze(maze)), maze);
  const Analysis analysis = analyse(maze);
  EXPECT_EQ(analysis.reachable, maze.cells() - (recipe.cheese == Cheese::walled_off ? 1 : 0));
  EXPECT_EQ(analysis.nearest_cheese.has_value(),
            recipe.cheese == Cheese::far || recipe.cheese == Cheese::start);
  EXPECT_EQ(maze.adaptive, recipe.cheese == Cheese::adaptive);
  if (recipe.cheese == Cheese::walled_off) return;
  const bool acyclic =
      recipe.kind == Kind::tree || recipe.kind == Kind::comb || recipe.kind == Kind::corridor;
  EXPECT_EQ(analysis.loops == 0, acyclic || maze.rows() == 1 || maze.cols() == 1);
}

TEST(MazeGenerator, EveryRecipeGivesWhatItSays) {
  std::uint64_t seed = 0;
  for (std::size_t kind = 0; kind < kind_names.size(); ++kind) {
    for (std::size_t cheese = 0; cheese < cheese_names.size(); ++cheese) {
      for (const Size size : {Size{1, 2}, {7, 1}, {2, 2}, {5, 8}, {9, 6}}) {
        expect_as_ordered({static_cast<Kind>(kind), size, static_cast<Cheese>(cheese), {6, 6}}, ++seed);
      }
    }
  }
}

TEST(MazeGenerator, ACorridorRunsFromTheStartToTheCheese) {
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    const Maze maze = generate_maze({Kind::corridor, {4, 7}}, seed);
    EXPECT_EQ(analyse(maze).dead_ends, 2);
    int exits = 0;
    for (const Direction way : directions) exits += maze.has_wall(maze.start, way) ? 0 : 1;
    EXPECT_EQ(exits, 1);
  }
}

TEST(MazeGenerator, IslandsAlwaysDefeatAWallFollower) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    EXPECT_EQ(fates(generate_maze({Kind::islands, {7, 9}}, seed))[0], 'g') << seed;
  }
}

TEST(MazeAnalysis, KnowsWhichStrategiesFail) {
  EXPECT_EQ(fates(generate_maze({Kind::tree, {3, 3}, Cheese::adaptive}, 1)), "pppp");
  EXPECT_EQ(fates(generate_maze({Kind::corridor, {30, 30}, Cheese::far}, 1)), "pppb");
  EXPECT_EQ(fates(generate_maze({Kind::tree, {6, 6}, Cheese::none}, 1)), "ppbb");
  EXPECT_EQ(fates(read_maze("S..\n.C.\n...")), "gbpp");
  EXPECT_EQ(fates(read_maze("S")), "ppbb");
}

TEST(MazeAnalysis, CountsCellsLoopsAndDeadEnds) {
  const Analysis analysis = analyse(read_maze("S..#C\n...##\n#.#.C"));
  EXPECT_EQ(analysis.open_cells, 10);
  EXPECT_EQ(analysis.reachable, 7);
  EXPECT_EQ(analysis.loops, 2);
  EXPECT_EQ(analysis.dead_ends, 1);
  EXPECT_EQ(analysis.cheeses, 2);
  EXPECT_FALSE(analysis.nearest_cheese);
}

}  // namespace
}  // namespace oracles::mouse
