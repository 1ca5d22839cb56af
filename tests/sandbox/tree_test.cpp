#include "sandbox/tree.hpp"

#include <sys/stat.h>

#include "tests/sandbox/fixtures.hpp"

namespace sandbox {
namespace {

// Two files, and what a walk must not open: a FIFO, and links to a file and a folder elsewhere.
class Tree : public testing::Test {
 protected:
  Tree() {
    fs::create_symlink(outside_ / "precious", tree_ / "top/file_link");
    fs::create_symlink(outside_.path(), tree_ / "top/inner/folder_link");
    must(::mkfifo((tree_ / "top/fifo").c_str(), 0600), "make a FIFO");
  }

  void expect_outside_untouched() const { EXPECT_EQ(contents_of(outside_.path()), precious_); }

  const Contents precious_{{"precious", std::string(100'000, 'x')}};
  const Contents files_{{"top/a", "one"}, {"top/inner/b", "three"}};
  TestFolder outside_{precious_};
  TestFolder tree_{files_};
  TestFolder target_;
};

void nest_folders(const TestFolder& top, int depth) {
  for (Fd folder = top.open(); depth > 0; --depth) {
    must(::mkdirat(folder.get(), "deep", 0700), "make a folder");
    folder = open_folder("deep", folder.get());
  }
}

TEST_F(Tree, ListsEveryEntryEachTimeItIsAsked) {
  const Fd top = open_folder(tree_ / "top");
  for (int time = 0; time < 2; ++time) {
    EXPECT_THAT(entries_of(top.get()), testing::UnorderedElementsAre("a", "inner", "file_link", "fifo"));
  }
}

TEST_F(Tree, ListsMoreEntriesThanOneReadHolds) {
  for (int i = 0; i < 100; ++i) target_.write(std::string(200, 'n') + std::to_string(i), "");
  EXPECT_EQ(entries_of(target_.open().get()).size(), 100U);
}

TEST_F(Tree, MeasuresEveryEntryButFollowsNoLink) {
  std::uint64_t allocated = 0;
  for (const auto& [name, text] : files_) {
    struct stat info{};
    must(::stat((tree_ / name).c_str(), &info), "inspect", name);
    allocated += info.st_blocks * 512;
  }
  const TreeSize size = measure_tree(tree_.open().get(), 100);
  EXPECT_EQ(size.files, 7U);
  EXPECT_EQ(size.bytes, allocated);
}

TEST_F(Tree, MeasuringGivesUpOnATreeThatIsTooLargeOrTooDeep) {
  EXPECT_EQ(measure_tree(tree_.open().get(), 7).files, 7U);
  EXPECT_EQ(measure_tree(tree_.open().get(), 3).files, 4U);
  nest_folders(target_, 70);
  EXPECT_EQ(measure_tree(target_.open().get(), 1000).files, 1001U);
}

TEST_F(Tree, CopiesOnlyRegularFilesAndFolders) {
  copy_tree(tree_.open().get(), target_.open().get(), 0700);
  EXPECT_EQ(contents_of(target_.path()), files_);
  EXPECT_EQ(fs::status(target_ / "top/a").permissions(), fs::perms::owner_all);
}

TEST_F(Tree, CopiesUpToTheLimitOnAllFilesTogether) {
  EXPECT_NO_THROW(copy_tree(tree_.open().get(), target_.open().get(), 0700, 8));
  EXPECT_THAT([&] { copy_tree(tree_.open().get(), target_.open().get(), 0700, 7); },
              throws_error("too large"));
}

TEST_F(Tree, ACopyReplacesALinkInsteadOfWritingThroughIt) {
  fs::create_directory(target_ / "top");
  fs::create_symlink(outside_ / "precious", target_ / "top/a");
  copy_tree(tree_.open().get(), target_.open().get(), 0700);
  EXPECT_EQ(contents_of(target_.path()), files_);
  expect_outside_untouched();
}

TEST_F(Tree, ACopyDoesNotEnterALinkedFolder) {
  fs::create_symlink(outside_.path(), target_ / "top");
  EXPECT_THROW(copy_tree(tree_.open().get(), target_.open().get(), 0700), Error);
  expect_outside_untouched();
}

TEST_F(Tree, RemovesLockedFoldersAndLinksButNotWhatTheyLeadTo) {
  tree_.write("sibling", "stays");
  fs::permissions(tree_ / "top/inner", fs::perms::none);
  remove_tree(tree_.open().get(), "top");
  EXPECT_FALSE(fs::exists(tree_ / "top"));
  EXPECT_EQ(text_of(tree_ / "sibling"), "stays");
  expect_outside_untouched();
}

TEST_F(Tree, RemovesALinkToAFolderAsALinkAndForgivesAnAbsentName) {
  const Fd inner = open_folder(tree_ / "top/inner");
  remove_tree(inner.get(), "folder_link");
  remove_tree(inner.get(), "absent");
  EXPECT_THAT(entries_of(inner.get()), testing::ElementsAre("b"));
  expect_outside_untouched();
}

TEST_F(Tree, RemovesFoldersNestedDeeperThanAPathCanName) {
  nest_folders(target_, 1000);
  remove_tree(target_.open().get(), "deep");
  EXPECT_TRUE(fs::is_empty(target_.path()));
}

}  // namespace
}  // namespace sandbox
