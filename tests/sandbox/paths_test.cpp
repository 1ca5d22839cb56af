#include "sandbox/job.hpp"
#include "sandbox/staging.hpp"
#include "tests/sandbox/fixtures.hpp"

namespace sandbox {
namespace {

void set_mode(const fs::path& path, int mode) { fs::permissions(path, static_cast<fs::perms>(mode)); }

TEST(Paths, APathIsWithinItselfAndTheFoldersAboveIt) {
  for (const char* folder : {"/usr/lib/a", "/usr/lib", "/usr", "/"}) {
    EXPECT_TRUE(is_within("/usr/lib/a", folder)) << folder;
  }
  EXPECT_TRUE(is_within("/", "/"));
}

TEST(Paths, ASharedPrefixIsNotEnough) {
  for (const char* path : {"/usr/lib64", "/usr/lib64/a", "/usr/li", "/usr", "/", "/opt/usr/lib"}) {
    EXPECT_FALSE(is_within(path, "/usr/lib")) << path;
  }
}

TEST(Paths, AFolderIsPublicOnlyIfAllInItIs) {
  const TestFolder folder(Contents{{"a/b/file", ""}});
  for (const char* name : {"a", "a/b", "a/b/file"}) set_mode(folder / name, 0755);
  EXPECT_TRUE(is_public(folder / "a"));
  for (const auto& [name, mode] : {std::pair("a/b/file", 0640), {"a/b", 0754}, {"a/b", 0751}, {"a", 0750}}) {
    set_mode(folder / name, mode);
    EXPECT_FALSE(is_public(folder / "a")) << name << " " << std::oct << mode;
    set_mode(folder / name, 0755);
  }
}

TEST(Paths, OneClosedFolderAboveAFileMakesItUnreachable) {
  const TestFolder folder(Contents{{"a/file", ""}});
  set_mode(folder / "a", 0755);
  EXPECT_FALSE(is_reachable(folder / "a/file"));
  EXPECT_TRUE(is_reachable("/usr/bin/any"));
}

TEST(Staging, ACopyIsPublicAndTheOriginalStaysPrivate) {
  const TestFolder originals(Contents{{"pack/a/file", "text"}});
  const TestFolder copies;
  for (const char* name : {"pack", "pack/a", "pack/a/file"}) set_mode(originals / name, 0700);
  const std::string copy = Staging(copies.path()).public_copy(originals / "pack");
  EXPECT_TRUE(is_within(copy, copies.path().native()));
  EXPECT_TRUE(is_public(copy));
  EXPECT_EQ(contents_of(copy), (Contents{{"a/file", "text"}}));
  EXPECT_FALSE(is_public(originals / "pack/a/file"));
}

TEST(Staging, ACopyIsUsedAgainUntilItsOriginalChanges) {
  const TestFolder originals(Contents{{"file", "old"}});
  const TestFolder copies;
  set_mode(originals / "file", 0600);
  Staging staging(copies.path());
  const std::string first = staging.public_copy(originals / "file");
  EXPECT_EQ(staging.public_copy(originals / "file"), first);
  originals.write("file", "newer");
  EXPECT_EQ(text_of(staging.public_copy(originals / "file")), "newer");
  EXPECT_THAT([&] { staging.public_copy(originals / "absent"); }, throws_error("cannot find"));
}

TEST(Staging, TheLeastRecentlyUsedCopiesAreRemoved) {
  const TestFolder originals(Contents{{"often", "often"}, {"once", "once"}});
  const TestFolder copies;
  Staging staging(copies.path());
  const std::string often = staging.public_copy(originals / "often");
  const std::string once = staging.public_copy(originals / "once");
  for (int i = 0; i < 20; ++i) {
    originals.write(std::to_string(i), "");
    staging.public_copy(originals / std::to_string(i));
    EXPECT_EQ(staging.public_copy(originals / "often"), often);
  }
  EXPECT_EQ(text_of(often), "often");
  EXPECT_FALSE(fs::exists(once));
  EXPECT_EQ(contents_of(copies.path()).size(), 16U);
}

}  // namespace
}  // namespace sandbox
