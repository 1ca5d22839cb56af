#include "judge/engine/cache/cache.hpp"

#include <gmock/gmock.h>

#include "judge/base/files.hpp"

namespace judge::engine {
namespace {

class Cached : public testing::Test {
 protected:
  fs::path put_build(const std::string& text) {
    return cache_.put_folder("builds", "key", [&](const fs::path& folder) {
      base::write_file(folder / "program", text);
      fs::permissions(folder / "program", fs::perms::owner_all);
    });
  }

  // It takes a little over 1,000 bytes.
  void put_aged(const std::string& key, int minutes) {
    cache_.put_record("results", key, std::string(1000, 'x'));
    fs::last_write_time(cache_.root() / "results" / key,
                        fs::file_time_type::clock::now() - std::chrono::minutes(minutes));
  }

  // Looks without using, since a use would make a record the newest.
  std::string keys_left() const {
    std::string keys;
    for (const auto& [key, bytes] : base::read_tree(cache_.root() / "results")) keys += key;
    return keys;
  }

  base::TempDir temp_;
  Cache cache_{temp_.path() / "cache"};
};

TEST_F(Cached, ARecordIsFoundByKindAndKeyAndOnlyItsOwnerMayLook) {
  cache_.put_record("results", "a", "two\nlines");
  EXPECT_EQ(Cache(cache_.root()).record("results", "a"), "two\nlines");
  EXPECT_FALSE(cache_.record("results", "b"));
  EXPECT_FALSE(cache_.record("builds", "a"));
  EXPECT_EQ(fs::status(cache_.root()).permissions(), fs::perms::owner_all);
}

TEST_F(Cached, ADamagedRecordIsAMiss) {
  cache_.put_record("results", "a", "value");
  cache_.put_record("results", "b", "value");
  const fs::path file = cache_.root() / "results/a";
  const std::string whole = base::read_file(file);
  for (const std::string& damaged :
       Words{"", "value", whole + "x", whole.substr(1), whole.substr(0, whole.size() - 1),
             base::read_file(cache_.root() / "results/b")}) {
    base::write_file(file, damaged);
    EXPECT_FALSE(cache_.record("results", "a")) << damaged;
  }
}

TEST_F(Cached, ADamagedFolderIsAMissAndIsReplaced) {
  const std::map<std::string, void (*)(const fs::path&)> damages{
      {"changed", [](const fs::path& file) { fs::resize_file(file, 1); }},
      {"removed", [](const fs::path& file) { fs::remove(file); }},
      {"added to", [](const fs::path& file) { base::write_file(file.string() + "2", ""); }},
      {"not executable", [](const fs::path& file) { fs::permissions(file, fs::perms::owner_read); }}};
  for (const auto& [name, damage] : damages) {
    const fs::path folder = put_build(name);
    EXPECT_EQ(cache_.folder("builds", "key"), folder);
    EXPECT_EQ(base::read_tree(folder), (Files{{"program", name}}));
    damage(folder / "program");
    EXPECT_FALSE(cache_.folder("builds", "key")) << name;
  }
}

TEST_F(Cached, AWholeFolderIsNotReplaced) {
  put_build("first");
  EXPECT_EQ(base::read_file(put_build("second") / "program"), "first");
}

TEST_F(Cached, AFailedFillLeavesNothing) {
  const auto fill = [](const fs::path& folder) {
    base::write_file(folder / "half", "x");
    throw std::range_error("failed");
  };
  EXPECT_THROW(cache_.put_folder("builds", "key", fill), std::range_error);
  EXPECT_TRUE(cache_.usage().empty());
}

TEST_F(Cached, WhatWasUsedLeastRecentlyGoesFirst) {
  for (const auto& [key, minutes] : {std::pair{"a", 40}, {"b", 10}, {"c", 30}, {"d", 20}})
    put_aged(key, minutes);
  ASSERT_TRUE(cache_.record("results", "a"));
  const Cache::Usage usage = cache_.usage().at("results");
  EXPECT_EQ(usage.entries, 4);
  cache_.trim(usage.bytes);
  EXPECT_EQ(keys_left(), "abcd");
  cache_.trim(usage.bytes - 1);
  EXPECT_EQ(keys_left(), "abd");
  cache_.trim(usage.bytes / 4);
  EXPECT_EQ(keys_left(), "a");
}

TEST_F(Cached, TheLimitIsStoredAndOutlastsClearing) {
  EXPECT_EQ(cache_.limit(), 2ULL << 30);
  cache_.set_limit(500);
  put_aged("a", 0);
  cache_.trim(0);
  EXPECT_EQ(keys_left(), "");
  EXPECT_EQ(Cache(cache_.root()).limit(), 500);
}

TEST_F(Cached, RoutineTrimmingSparesRecentEntriesAndThenRests) {
  cache_.set_limit(1);
  put_aged("a", 15);
  put_aged("b", 5);
  cache_.trim_if_due();
  EXPECT_EQ(keys_left(), "b");
  put_aged("c", 15);
  cache_.trim_if_due();
  EXPECT_EQ(keys_left(), "bc");
}

TEST_F(Cached, OneThatCannotBeWrittenOnlyMisses) {
  base::write_file(temp_.path() / "file", "");
  const Cache blocked(temp_.path() / "file/cache");
  EXPECT_TRUE(cache_.writable());
  EXPECT_FALSE(blocked.writable());
  blocked.put_record("results", "a", "value");
  EXPECT_FALSE(blocked.record("results", "a"));
}

}  // namespace
}  // namespace judge::engine
