#include "judge/course/download/names.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <numeric>

#include "judge/model/submission/renaming.hpp"
#include "oracles/protocol.hpp"
#include "tests/course/refusal.hpp"
#include "tests/oracles/property.hpp"

namespace judge::course {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// "id|name|file", and what else was read.
std::vector<std::string> told(const Readings& readings) {
  std::vector<std::string> lines;
  for (const auto& parts : readings) {
    lines.push_back(
        !parts ? "-"
               : oracles::cat(parts->who.id, "|", parts->who.name, "|", parts->file,
                              parts->marked_late ? " late" : "", parts->in_doubt ? " doubt" : "",
                              parts->time ? " " + TimeZone().format(*parts->time).substr(0, 16) : ""));
  }
  return lines;
}

TEST(CanvasNames, AreReadInAllTheirForms) {
  EXPECT_THAT(
      told(read_canvas_names({"onestudent_1201_98765_my_file_1_2_.py", "twostudent_LATE_1202_98766_1_2_x.py",
                              "LATE_anon_aB3x9_98767_a.c", "éénstudent_1203_link.html",
                              "under_score_1204_98768_a.c", "hw_2026_01_student01.py", "student01.py"},
                             {})),
      ElementsAre("1201|onestudent|my_file_1_2_.py", "1202|twostudent|1_2_x.py late", "aB3x9||a.c late",
                  "1203|éénstudent|link.html", "1204|under_score|a.c", "-", "-"));
}

TEST(CanvasNames, NumbersThatRunTogetherAreSettledByTheRosterOrTheOtherNames) {
  const std::vector<std::string> names{"team_7_1201_98765_a.c", "twostudent_1202_98766_3_a.c",
                                       "x_1203_98767_a.c"};
  EXPECT_THAT(told(read_canvas_names(names, {})),
              ElementsAre("1201|team_7|a.c doubt", "1202|twostudent|3_a.c doubt", "1203|x|a.c"));
  EXPECT_EQ(told(read_canvas_names(names, Roster({{.id = "7"}})))[0], "7|team|98765_a.c");
}

TEST(CanvasNames, LoseTheSuffixOfARepeatedUpload) {
  for (const auto& [given, original] :
       std::map<std::string, std::string>{{"Main-1.java", "Main.java"},
                                          {"a-12.tar.gz", "a.tar.gz"},
                                          {"a.tar-1.gz", "a.tar.gz"},
                                          {"m-0f8fad5b-d9cb-469f-a165-70867728950e.py", "m.py"},
                                          {"hw-2026.py", "hw-2026.py"},
                                          {"-1.py", "-1.py"},
                                          {"Makefile-2", "Makefile"}}) {
    EXPECT_EQ(model::without_canvas_suffix(given), original);
  }
}

TEST(MoodleNames, AreReadInAllTheirForms) {
  EXPECT_THAT(
      told(read_moodle_names({"Student One_5_assignsubmission_file", "Student Two_6_assignsubmission_file_",
                              "Student Three_s3_7_assignsubmission_file_my_a.py",
                              "Participant_8_assignsubmission_onlinetext",
                              "Default group_assignsubmission_file", "a.py"})),
      ElementsAre("5|Student One|", "6|Student Two|", "7|Student Three|my_a.py", "8||",
                  "Default group|Default group|", "-"));
}

TEST(BlackboardNames, KeepUnderscoresInTitlesAndUsernames) {
  const std::vector<std::string> names{"HW_3_s_01_attempt_2026-02-10-23-59-00_a_b.py",
                                       "HW_3_s_02_attempt_2026-02-11-00-01-00.txt", "x_attempt_1.py"};
  EXPECT_THAT(told(read_blackboard_names(names, {"s_02"}, {})),
              ElementsAre("s_01||a_b.py 2026-02-10 23:59", "s_02||txt 2026-02-11 00:01", "-"));
  EXPECT_EQ(read_blackboard_names({names[0], "HW_3_t_attempt_2026-02-10-23-59-00_a.py"}, {}, {})[0]->who.id,
            "s_01");
}

TEST(BlackboardReceipt, IgnoresAListForgedInTheComments) {
  const Receipt receipt = parse_receipt(
      "Name: Student (Stu) One (s1)\nComments:\nName: X (s2)\n\tFilename: other.py\nFiles:\n\tOriginal "
      "filename: a b.py\n\tFilename: mangled\n");
  EXPECT_EQ(receipt.username, "s1");
  EXPECT_THAT(receipt.files, ElementsAre(testing::Pair("mangled", "a b.py")));
}

TEST(Pattern, ReadsFieldsAndPrefersAStudentOnTheRoster) {
  const auto read = [](const char* pattern, const char* name, const Roster& roster = {}) {
    return told(read_patterned_names({name}, pattern, roster, {}))[0];
  };
  EXPECT_EQ(read("hw-{student}", "hw-s-1"), "s-1||");
  EXPECT_EQ(read("hw-{student}", "lab-s1"), "-");
  EXPECT_EQ(read("*/{student}_{time}_{file}", "A/s_1_2026-02-10_17-05_a.py"), "s_1||a.py 2026-02-10 17:05");
  EXPECT_EQ(read("{student}_{file}", "s_1_a.py", Roster({{.id = "s_1"}})), "s_1||a.py");
  EXPECT_THAT(refusal([&] { read("{user}", ""); }), HasSubstr("is no field"));
  EXPECT_THAT(refusal([&] { read("{file}", ""); }), HasSubstr("must hold {student}"));
}

TEST(Names, NeverGiveAStudentWithoutAnId) {
  const std::vector<std::string> pieces{"_",
                                        "1",
                                        "23",
                                        "a",
                                        "LATE",
                                        "anon",
                                        "_attempt_",
                                        "2026-02-10-23-59-00",
                                        "_assignsubmission_",
                                        ".txt",
                                        "text.html",
                                        "-",
                                        ".",
                                        "\xFF"};
  int parsed = 0;
  EXPECT_TRUE(oracles::check_seeded([&] {
    const auto name = rc::gen::map(
        rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces)),
        [](const auto& parts) { return std::accumulate(parts.begin(), parts.end(), std::string()); });
    const auto names = *rc::gen::container<std::vector<std::string>>(20, rc::gen::scale(0.15, name));
    for (const Readings& readings :
         {read_canvas_names(names, {}), read_moodle_names(names), read_blackboard_names(names, {"a"}, {}),
          read_patterned_names(names, "*_{student}_{time}*", {}, {})}) {
      for (const auto& parts : readings) {
        RC_ASSERT(!parts || !parts->who.id.empty());
        parsed += parts ? 1 : 0;
      }
    }
  }));
  EXPECT_GT(parsed, 0);
}

}  // namespace
}  // namespace judge::course
