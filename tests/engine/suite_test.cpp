#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "judge/engine/suite/macro_guard.hpp"
#include "judge/engine/suite/secret_messages.hpp"
#include "judge/engine/suite/session.hpp"

namespace judge::engine {
namespace {

TEST(ReportReader, TakesOnlySignedLinesHoweverTheyAreCut) {
  const std::string stream =
      "other\tdone\n>[1]\nke\tdone\nkey\tpassed\ta\\tb\t\\\\n\\n\n key\tdone\n>[\"key\"]\nkey\tdone";
  for (std::size_t size = 1; size <= stream.size(); ++size) {
    ReportReader reader("key");
    std::vector<Words> reports;
    std::string passed_on;
    for (std::size_t at = 0; at < stream.size(); at += size) {
      reader.add(
          stream.substr(at, size), [&](const Words& fields) { reports.push_back(fields); },
          [&](std::string_view bytes) { passed_on += bytes; });
    }
    EXPECT_EQ(reports, (std::vector<Words>{{"passed", "a\tb", "\\n\n"}})) << size;
    EXPECT_EQ(passed_on, "[1]\n[\"key\"]\n") << size;
  }
}

TEST(SecretMessages, KeepNamesAndNoValues) {
  const std::set<std::string> names{"hey", "bob"};
  const std::vector<std::pair<std::string, std::string>> table{
      {"t.cpp:3:9: error: ‘hey’ is not a member of ‘bob’\n  3 | hey(\"a\"); // error: no matching",
       "error: 'hey' is not a member of 'bob'"},
      {"t.cpp:3:9: error: cannot convert ‘\"a b\"’ from ‘const char [4]’ to ‘int’",
       "error: cannot convert '...' from 'const char [...]' to 'int'"},
      {"t.cpp:3:9: error: ‘x_42’ was not declared in this scope",
       "error: '...' was not declared in this scope"},
      {"t.cpp:3:9: error: static assertion failed: no matching hey", ""},
      {"t.cpp:3:9: error: hey bob", ""},
      {"t.cpp:(.text+0x1f): undefined reference to `bob::hey[abi:cxx11](int)'",
       "error: undefined reference to 'bob::hey(int)'"}};
  for (const auto& [printed, shown] : table) EXPECT_EQ(without_secrets(printed, names), shown);
}

TEST(MacroGuard, RestoresTheFrameworksMacrosAndNoOthers) {
  EXPECT_EQ(macro_guard("#define CHECK(size) GTEST_IF(size)\n#define EOF (-1)\n#define GTEST_IF(x) if (!(x)) "
                        "fail(__LINE__)\n"),
            "#pragma GCC system_header\n#undef CHECK\n#define CHECK(size) GTEST_IF(size)\n#undef GTEST_IF\n"
            "#define GTEST_IF(x) if (!(x)) fail(__LINE__)\n#undef fail\n#undef if\n");
}

}  // namespace
}  // namespace judge::engine
