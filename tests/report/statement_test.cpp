#include "judge/report/statement.hpp"

#include <gmock/gmock.h>

#include "judge/base/files.hpp"

namespace judge::report {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Statement, KeepsNothingThatCouldRunOrLeak) {
  const base::TempDir pack;
  base::write_tree(pack.path(),
                   {{"statement/a b.png", "PNG"}, {"statement/solution.tex", "x"}, {"data/secret.png", "x"}});
  const auto rendered = [&](const char* markdown) {
    return markdown_to_html(markdown, pack.path() / "statement").markup();
  };
  EXPECT_EQ(rendered("<script>x</script>"), "<p>&lt;script&gt;x&lt;/script&gt;</p>\n");
  EXPECT_EQ(rendered("[a](JavaScript:x) <javascript:y>"), "<p><a>a</a> <a>javascript:y</a></p>\n");
  EXPECT_THAT(rendered("[a](https://example.edu/?a&b)"), HasSubstr(R"(href="https://example.edu/?a&amp;b")"));
  EXPECT_THAT(rendered("![a](<a b.png>)"), HasSubstr(R"(src="data:image/png;base64,UE5H")"));
  for (const char* picture :
       {"![a](../data/secret.png)", "![a](solution.tex)", "![a](https://example.edu/a.png)"}) {
    EXPECT_THAT(rendered(picture), Not(HasSubstr("src"))) << picture;
  }
}

}  // namespace

}  // namespace judge::report
