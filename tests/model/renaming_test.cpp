#include "judge/model/submission/renaming.hpp"

#include <gmock/gmock.h>

#include "tests/oracles/property.hpp"

namespace judge::model {
namespace {

TEST(Renaming, EachKindOfSuffixIncludesThoseBeforeIt) {
  // A name, and the shortest that it may have had by Canvas's suffixes, by numbers and by codes.
  for (const auto& [name, canvas, numbers, codes] : std::vector<std::array<std::string, 4>>{
           {"Main.java", "Main.java", "Main.java", "Main.java"},
           {"Main-1.java", "Main.java", "Main.java", "Main.java"},
           {"a-123e4567-e89b-12d3-a456-426614174000.c", "a.c", "a.c", "a.c"},
           {"hw-12.tar.gz", "hw.tar.gz", "hw.tar.gz", "hw.tar.gz"},
           {"Makefile-2", "Makefile", "Makefile", "Makefile"},
           {"foxhen (2).db", "foxhen (2).db", "foxhen.db", "foxhen.db"},
           {"foxhen 2.db", "foxhen 2.db", "foxhen.db", "foxhen.db"},
           {"foxhen-2026-02-01.db", "foxhen-2026-02-01.db", "foxhen.db", "foxhen.db"},
           {"affidavit-3f2a.pdf", "affidavit-3f2a.pdf", "affidavit-3f2a.pdf", "affidavit.pdf"},
           {"part2.py", "part2.py", "part2.py", "part2.py"},
           {"my-solver.py", "my-solver.py", "my-solver.py", "my-solver.py"},
           {"-1.py", "-1.py", "-1.py", "-1.py"}}) {
    EXPECT_EQ(without_canvas_suffix(name), canvas);
    EXPECT_EQ(earlier_names(name, Suffixes::numbers).front(), numbers);
    EXPECT_EQ(earlier_names(name, Suffixes::codes).front(), codes);
  }
}

TEST(Renaming, ANameIsKnownButForItsCaseAndANumber) {
  for (const char* name : {"foxhen.db", "FoxHen.DB", "foxhen-1.db", "Foxhen (2).db"})
    EXPECT_TRUE(is_renamed(name, "foxhen.db")) << name;
  for (const char* name : {"foxhen2.db", "foxhen-1.pl", "foxhen-bad.db", "myfoxhen.db"})
    EXPECT_FALSE(is_renamed(name, "foxhen.db")) << name;
  EXPECT_TRUE(is_renamed("lab-1-2.py", "Lab-1.py"));
  EXPECT_FALSE(is_renamed("lab.py", "lab-1.py"));
}

TEST(Renaming, EarlierNamesGrowUpToThePresentOne) {
  EXPECT_TRUE(oracles::check_seeded([] {
    const auto name = *rc::gen::container<std::string>(rc::gen::elementOf(std::string("ax-- (1)2.")));
    Words narrower;
    for (const Suffixes suffixes : {Suffixes::canvas, Suffixes::numbers, Suffixes::codes}) {
      const Words names = earlier_names(name, suffixes);
      RC_ASSERT(!names.empty());
      RC_ASSERT(names.back() == name);
      for (std::size_t i = 1; i < names.size(); ++i) RC_ASSERT(names[i - 1].size() < names[i].size());
      for (const std::string& known : narrower) RC_ASSERT(std::ranges::count(names, known) == 1);
      narrower = names;
    }
  }));
}

}  // namespace
}  // namespace judge::model
