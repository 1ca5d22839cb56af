#include "judge/tools/stress/cuts.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <regex>

#include "judge/base/aliases.hpp"
#include "judge/base/words.hpp"

namespace judge::tools {
namespace {

using TextRule = std::function<bool(const std::string&)>;

std::string cut_while(const std::string& text, const TextRule& is_valid, const TextRule& fails) {
  const auto first_failing = [&](std::size_t count,
                                 const CutTrials::Texts& texts) -> std::optional<std::size_t> {
    for (std::size_t i = 0; i < count; ++i) {
      if (is_valid(texts(i)) && fails(texts(i))) return i;
    }
    return std::nullopt;
  };
  return cut_input(text, {is_valid, first_failing, [] { return false; }});
}

TextRule having(const std::string& pattern) {
  return [expression = std::regex(pattern)](const std::string& text) {
    return std::regex_search(text, expression);
  };
}

std::vector<Words> rows_of(const std::string& text) {
  std::vector<Words> rows;
  for (const std::string_view line : base::split(base::trim(text), '\n'))
    rows.push_back(base::words_of(line));
  return rows;
}

TEST(Cuts, TwoListsOfOneLengthAreCutTogether) {
  const auto is_valid = [](const std::string& text) {
    const auto rows = rows_of(text);
    return rows.size() == 3 && rows[0] == Words{std::to_string(rows[1].size())} &&
           rows[1].size() == rows[2].size();
  };
  EXPECT_EQ(cut_while("4\na b c d\ne f g h\n", is_valid, having("c")), "1\nc\ng\n");
}

TEST(Cuts, AGridLosesRowsAndColumns) {
  const auto is_valid = [](const std::string& text) {
    const auto rows = rows_of(text);
    return rows.size() > 1 && std::all_of(rows.begin() + 1, rows.end(), [&](const Words& row) {
             return row.size() == 1 &&
                    rows[0] == Words{std::to_string(rows.size() - 1), std::to_string(row[0].size())};
           });
  };
  EXPECT_EQ(cut_while("3 5\n.....\n..#x.\n.....\n", is_valid, having("#x")), "1 2\n#x\n");
}

TEST(Cuts, CountedLinesGoAndEqualNumbersFallTogether) {
  const auto is_valid = [](const std::string& text) {
    const auto rows = rows_of(text);
    return rows.size() > 1 && rows[0] == Words{std::to_string(rows.size() - 1)} &&
           std::all_of(rows.begin() + 1, rows.end(), [](const Words& row) { return row.size() == 2; });
  };
  EXPECT_EQ(cut_while("3\n17 40\n905 905\n6 28\n", is_valid, having(R"(\n([1-9]\d*) \1\n)")), "1\n1 1\n");
}

TEST(Cuts, EqualNumbersFallWithoutACountThatEqualsThem) {
  EXPECT_EQ(cut_while("2\n2 2\n", having(R"(^2\n[1-9] [1-9]\n$)"), having(R"((\d) \1)")), "2\n1 1\n");
}

// Whether the lines from `first` on join the nodes 1 to N, which the text starts with, without a loop.
bool is_forest(const std::vector<Words>& rows, std::size_t first) {
  std::map<std::string, int> parts;
  for (int node = 1; node <= std::stoi(rows[0][0]); ++node) parts[std::to_string(node)] = node;
  return std::all_of(rows.begin() + first, rows.end(), [&](const Words& edge) {
    if (edge.size() != 3 || !parts.contains(edge[0]) || !parts.contains(edge[1])) return false;
    const int one = parts[edge[0]];
    const int other = parts[edge[1]];
    for (auto& [node, part] : parts) part = part == one ? other : part;
    return one != other;
  });
}

TEST(Cuts, ATreeLosesNodesWithTheirValues) {
  const auto is_valid = [](const std::string& text) {
    const auto rows = rows_of(text);
    return rows.size() > 2 && rows[0] == Words{std::to_string(rows[1].size())} &&
           rows.size() == rows[1].size() + 1 && is_forest(rows, 2);
  };
  EXPECT_EQ(cut_while("6\na b c d e f\n6 2 p\n5 2 q\n3 5 x\n3 1 r\n4 3 s\n", is_valid, having("x")),
            "2\na f\n1 2 x\n");
}

TEST(Cuts, AGraphLosesTheNodesThatNoEdgeHas) {
  const auto is_valid = [](const std::string& text) {
    const auto rows = rows_of(text);
    return rows.size() > 1 && rows[0].size() == 2 && rows[0][1] == std::to_string(rows.size() - 1) &&
           is_forest(rows, 1);
  };
  const std::string least =
      cut_while("900 3\n17 400 x\n5 77 p\n400 812 y\n", is_valid, having(R"((\d+) x\n[^y]*\b\1 \d+ y)"));
  EXPECT_THAT(least, testing::StartsWith("3 2\n"));
}

TEST(Cuts, ANumberFallsToWhereTheFailureBegins) {
  const auto fails = [](const std::string& text) { return std::stoi(text) > 256; };
  EXPECT_EQ(cut_while("987654\n", having(R"(^\d+\n$)"), fails), "257\n");
}

TEST(Cuts, NothingChangesIfTheValidatorRefusesAll) {
  const std::string text = "2  x\r\n007 -0\n\n5";
  EXPECT_EQ(cut_while(text, [&](const std::string& other) { return other == text; }, having("")), text);
}

}  // namespace
}  // namespace judge::tools
