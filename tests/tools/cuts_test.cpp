#include "judge/tools/stress/cuts.hpp"

#include <gmock/gmock.h>

#include <algorithm>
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
