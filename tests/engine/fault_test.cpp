// A failure of the pack or the host must never become a student's grade.
#include "judge/engine/engine.hpp"
#include "judge/model/error.hpp"
#include "tests/model/fixtures.hpp"

namespace judge::engine {
namespace {

class WhoseFault : public testing::Test {
 protected:
  static EngineOptions with_own_cache(const base::TempDir& temp) {
    ::setenv("XDG_CACHE_HOME", temp.path().c_str(), 1);
    return {};
  }

  static model::Pack pack_including(Files files) {
    files["problem.yaml"] = fixtures::kModern + "limits: {time_limit: 1}";
    return fixtures::pack_of(files);
  }

  void expect_judge_error(const model::Pack& pack, const std::string& reason, const std::string& place) {
    const model::Result result = engine_.judge(pack, {.files = {{"a.py", ""}}});
    EXPECT_EQ(model::verdict_code(result.verdict), "JE");
    EXPECT_EQ(result.reason.word(), reason);
    EXPECT_THAT(result.message, testing::HasSubstr(place));
    EXPECT_FALSE(result.score);
  }

  base::TempDir temp_;
  Engine engine_{with_own_cache(temp_)};
};

// Reading /proc/self/mem from its start fails with EIO, even for root.
TEST_F(WhoseFault, AnIncludedFileThatTheDiskCannotGiveIsTheHosts) {
  const model::Pack pack = pack_including({{"include/python3/helper.py", ""}});
  fs::create_symlink("/proc/self/mem", pack.root / "include/python3/table.txt");
  expect_judge_error(pack, "host_error", "include/python3/table.txt");
}

TEST_F(WhoseFault, AnIncludedLinkThatLoopsIsAJudgeError) {
  const model::Pack pack = pack_including({{"include/python3/helper.py", ""}});
  fs::create_symlink("loop.py", pack.root / "include/python3/loop.py");
  const model::Result result = engine_.judge(pack, {.files = {{"a.py", ""}}});
  EXPECT_EQ(model::verdict_code(result.verdict), "JE");
  EXPECT_THAT(result.message, testing::HasSubstr("loop.py"));
}

TEST_F(WhoseFault, IncludedFilesWithTwoEntriesAreThePacks) {
  expect_judge_error(pack_including({{"include/python3/a/main.py", ""}, {"include/python3/b/main.py", ""}}),
                     "pack_error", "a/main.py or b/main.py");
}

TEST_F(WhoseFault, IncludedClassesThatCouldEachStartAreThePacks) {
  const model::Pack pack =
      pack_including({{"include/java/A.java", "class A { public static void main(String[] a) {} }"},
                      {"include/java/B.java", "class B { public static void main(String[] a) {} }"}});
  const model::Result result = engine_.judge(pack, {.files = {{"S.java", "class S {}"}}});
  EXPECT_EQ(result.reason.word(), "pack_error");
  EXPECT_THAT(result.message, testing::HasSubstr("A or B"));
}

TEST_F(WhoseFault, AScanSentAloneIsNoProgramWhateverLanguageIsNamed) {
  const model::Pack pack = pack_including({{"include/python3/helper.py", ""}});
  const Files::value_type settings{"judge.json", R"({"language": "python"})"};
  for (const Files& files :
       {Files{settings, {"affidavit.pdf", "%PDF"}},
        Files{settings, {"affidavit.pdf", std::string(2 << 20, '%')}}, Files{settings}}) {
    const model::Submission submission = model::make_submission(files, "upload");
    EXPECT_THROW(engine_.judge(pack, submission), model::SubmissionError);
  }
}

TEST_F(WhoseFault, TheStudentsOwnTwoEntriesAreTheStudents) {
  const model::Pack pack = pack_including({{"include/python3/helper.py", ""}});
  EXPECT_THROW(engine_.judge(pack, {.files = {{"a.py", ""}, {"b.py", ""}}}), model::SubmissionError);
}

}  // namespace
}  // namespace judge::engine
