#include <gmock/gmock.h>

#include <set>

#include "judge/base/files.hpp"
#include "judge/base/places.hpp"
#include "judge/base/words.hpp"
#include "judge/model/result/verdict.hpp"

namespace judge::model {
namespace {

TEST(Reasons, EachHasItsOwnRowAndWord) {
  std::set<std::string_view> words;
  for (const ReasonRow& row : kJudgeReasons) {
    EXPECT_TRUE(words.insert(row.word).second) << row.word;
    EXPECT_EQ(Reason(row.reason).word(), row.word);
    if (!row.verdict) continue;
    EXPECT_EQ(verdict_of(row.reason), row.verdict) << row.word;
  }
}

TEST(Reasons, EachIsDocumentedBesideItsVerdict) {
  // In a build tree, the bundled problems are a link into the source tree.
  const fs::path sources = fs::canonical(base::data_path("problems")).parent_path();
  const std::string page = base::read_text(sources / "docs/verdicts.md");
  Words missing;
  for (const ReasonRow& row : kJudgeReasons) {
    const std::string start = row.verdict ? "| `" + std::string(verdict_code(*row.verdict)) + "` |" : "| `";
    const auto lists_it = [&](std::string_view line) {
      return line.starts_with(start) &&
             line.find("`" + std::string(row.word) + "`") != std::string_view::npos;
    };
    if (std::ranges::none_of(base::split(page, '\n'), lists_it)) missing.emplace_back(row.word);
  }
  EXPECT_THAT(missing, testing::IsEmpty());
}

}  // namespace
}  // namespace judge::model
