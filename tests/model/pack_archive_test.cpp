#include "judge/base/archive.hpp"
#include "judge/model/error.hpp"
#include "tests/model/fixtures.hpp"

namespace judge::model {
namespace {

using namespace fixtures;

class PackArchive : public testing::Test {
 protected:
  Pack load(const std::string& wrapper, Files beside, const std::string& name = "", const Files& own = {}) {
    for (const auto& [path, bytes] : pack_files(own)) beside[wrapper + path] = bytes;
    base::write_file(archive_, base::make_archive(beside));
    return load_pack_archive(archive_, name, parent_.path());
  }

  base::TempDir downloads_;
  base::TempDir parent_;
  fs::path archive_ = downloads_.path() / "upload.tar.gz";
};

TEST_F(PackArchive, IsNamedAsAskedOrAfterItsFolderOrItsFile) {
  EXPECT_EQ(load("", {}).name, "upload");
  EXPECT_EQ(load("sum/", {}).name, "sum");
  EXPECT_EQ(load("course/week1/sum/", {}).name, "sum");
  EXPECT_EQ(load("sum/", {}, "given").name, "given");
  EXPECT_EQ(load_pack(archive_).name, "sum");
}

TEST_F(PackArchive, LitterBesideThePackIsPassedOver) {
  for (const char* litter :
       {"__MACOSX/sum/._problem.yaml", ".DS_Store", ".git/HEAD", "README.md", "venv/a.py"})
    EXPECT_EQ(tests_of(load("sum/", {{litter, "x"}})), Words{"secret/1"}) << litter;
  EXPECT_THROW(load("sum/", {{"other/problem.yaml", ""}}), PackError);
}

TEST_F(PackArchive, ItsFilesLastAsLongAsThePack) {
  {
    const Pack pack = load("sum/", {}, "", {{"data/secret/1.in", "1 2"}});
    EXPECT_EQ(base::read_file(pack.tests.at(0).input), "1 2");
    EXPECT_FALSE(fs::is_empty(parent_.path()));
  }
  EXPECT_TRUE(fs::is_empty(parent_.path()));
}

TEST_F(PackArchive, ErrorsDoNotShowTheTemporaryFolder) {
  const auto error = [&](const std::string& wrapper, const std::string& name) {
    return refusal<PackError>([&] { load(wrapper, {}, name, {{"problem.yaml", "\nnmae: A"}}); });
  };
  EXPECT_THAT(error("", ""), testing::StartsWith("upload.tar.gz/problem.yaml:2:"));
  EXPECT_THAT(error("a/sum/", ""), testing::StartsWith("upload.tar.gz/a/sum/problem.yaml:2:"));
  EXPECT_THAT(error("sum/", "given"), testing::StartsWith("given/problem.yaml:2:"));
  EXPECT_THAT(refusal<PackError>([&] { load("", {}, "", {{"judge.json", R"({"drivers": {"c": {}}})"}}); }),
              testing::EndsWith(" upload.tar.gz/include/c"));
  EXPECT_TRUE(fs::is_empty(parent_.path()));
}

TEST_F(PackArchive, ACorruptOneIsRefused) {
  const std::string whole = base::make_archive(pack_files({}));
  base::write_file(archive_, whole.substr(0, whole.size() / 2));
  EXPECT_THROW(load_pack_archive(archive_, "", parent_.path()), base::UserError);
  EXPECT_THROW(load_pack(archive_), PackError);
  EXPECT_THROW(load_pack(downloads_.path() / "absent"), PackError);
}

}  // namespace
}  // namespace judge::model
