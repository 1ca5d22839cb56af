#include "judge/course/policy.hpp"

#include <gmock/gmock.h>

#include "oracles/protocol.hpp"
#include "tests/course/refusal.hpp"

namespace judge::course {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Course course_with(const std::string& assignment, const std::string& more = "") {
  const Files beside{{"roster.csv", "id,name,team\na,Student A,1\nb,Student B,1\nc,Student C,\n"},
                     {"written.csv", "Name;Points\nStudent A;7,5\nStudent C;\n"}};
  return parse_course(R"({"time_zone": "America/New_York", "roster": "roster.csv", )" + more +
                          R"("late": {"percent_per_day": 10, "grace_minutes": 5, "max_days": 3},
        "assignments": [{"problem": "mouse", "points": 100, "due": "2026-10-31 23:59")" +
                          assignment + "}]}",
                      "course.json", [&](const std::string& name) { return beside.at(name); });
}

struct Try {
  const char* time;
  std::optional<double> raw;
  bool is_program = true;
};

// "attempt: raw - penalty", and then the attempts that were judged.
std::string chosen(const std::vector<Try>& tries, const std::string& settings = "",
                   const std::string& who = "c") {
  const Course course = course_with(settings);
  std::vector<Attempt> attempts;
  attempts.reserve(tries.size());
  for (const Try& one : tries) {
    attempts.push_back({one.time != nullptr ? std::optional(course.zone.submitted(one.time)) : std::nullopt});
  }
  std::string judged;
  const auto score = [&](std::size_t i) {
    judged += std::to_string(i);
    return Score{tries[i].raw, 100, tries[i].is_program};
  };
  const Assignment& assignment = course.assignments[0];
  const Choice choice = choose_attempt(attempts, score, assignment, team_of(assignment, who), course.zone);
  return oracles::cat(choice.attempt, ": ", choice.score.raw.value_or(-1), " - ", choice.penalty, " of ",
                      judged);
}

TEST(Attempts, TheLastOnTimeCountsUnlessALateOneIsWorthMore) {
  EXPECT_EQ(chosen({{"2026-10-30 10:00", 90}, {"2026-10-31 10:00", 50}}), "1: 50 - 0 of 1");
  EXPECT_EQ(chosen({{"2026-10-31 10:00", 50}, {"2026-10-30 10:00", 90}}), "0: 50 - 0 of 0");
  EXPECT_EQ(chosen({{"2026-10-31 10:00", 85}, {"2026-11-01 10:00", 100}}), "1: 100 - 10 of 10");
  EXPECT_EQ(chosen({{"2026-10-31 10:00", 90}, {"2026-11-01 10:00", 100}}), "0: 90 - 0 of 10");
  EXPECT_EQ(chosen({{"2026-10-30 10:00", 90}, {"2026-10-31 10:00", 50}}, R"(, "attempt": "best")"),
            "0: 90 - 0 of 10");
}

TEST(Attempts, NobodyLosesByDoubt) {
  EXPECT_EQ(chosen({{"2026-10-30 10:00", 90}, {"2026-10-31 10:00", 0, false}}), "0: 90 - 0 of 10");
  EXPECT_EQ(chosen({{nullptr, 90}, {nullptr, 50}}), "0: 90 - 0 of 10");
  EXPECT_EQ(chosen({{"2026-10-31 10:00", std::nullopt}, {"2026-11-01 10:00", 20}}), "0: -1 - 0 of 10");
}

TEST(Penalty, CountsGraceDaysByTheClockAndTheLastDay) {
  EXPECT_EQ(chosen({{"2026-11-01 00:04:59", 100}}), "0: 100 - 0 of 0");
  EXPECT_EQ(chosen({{"2026-11-01 00:05:00", 100}}), "0: 100 - 10 of 0");
  EXPECT_EQ(chosen({{"2026-11-01 23:59:59", 100}}), "0: 100 - 10 of 0");  // a day of 25 hours
  EXPECT_EQ(chosen({{"2026-11-02 00:00:00", 100}}), "0: 100 - 20 of 0");
  EXPECT_EQ(chosen({{"2026-11-03 12:00", 20}}), "0: 20 - 20 of 0");
  EXPECT_EQ(chosen({{"2026-11-04 00:00", 100}}), "0: 100 - 100 of 0");
  EXPECT_EQ(chosen({{"2026-10-31 10:00", 5}, {"2026-11-04 00:00", 100}}), "0: 5 - 0 of 0");
  EXPECT_EQ(chosen({{"2026-11-01 12:00", 50}}, R"(, "late": {"percent": 20, "of": "score"})"),
            "0: 50 - 10 of 0");
}

TEST(Penalty, AnExtensionHoldsForTheStudentAndTheirPartner) {
  const std::string extension = R"(, "extensions": {"Student A": 2})";
  EXPECT_EQ(chosen({{"2026-11-02 23:59", 100}}, extension, "a"), "0: 100 - 0 of 0");
  EXPECT_EQ(chosen({{"2026-11-02 23:59", 100}}, extension, "b"), "0: 100 - 0 of 0");
  EXPECT_EQ(chosen({{"2026-11-02 23:59", 100}}, extension, "c"), "0: 100 - 20 of 0");
}

TEST(Grade, ScalesTheScoreToTheAssignmentsPoints) {
  model::Result result{.verdict = model::Verdict::WA, .score = 15, .max_score = 60};
  EXPECT_EQ(score_of(result, {.points = 20}).raw, 5);
  EXPECT_EQ(score_of(result, {.points = 20}).out_of, 20);
  EXPECT_EQ(score_of(result, {}).out_of, 60);
  result.score.reset();
  EXPECT_EQ(score_of(result, {.points = 20}).raw, std::nullopt);
}

TEST(Grade, AScoreWithoutAMaximumIsScaledByTheFullScore) {
  const Assignment assignment{.points = 20, .full_score = 400};
  EXPECT_EQ(score_of({.score = 100}, assignment).raw, 5);
  EXPECT_EQ(score_of({.score = 900}, assignment).raw, 20);
  EXPECT_THAT(scale_warnings(assignment, std::nullopt), ElementsAre());
  EXPECT_THAT(scale_warnings({.points = 20}, 100), ElementsAre());
  EXPECT_THAT(scale_warnings({.points = 20}, std::nullopt), ElementsAre(HasSubstr("full_score")));
}

TEST(Grade, FindsARequiredFileInEitherUnicodeForm) {
  EXPECT_THAT(missing_files({.required_files = {"déclaration.*"}}, {"DE\u0301CLARATION.pdf"}), ElementsAre());
  EXPECT_THAT(missing_files({.required_files = {"de\u0301claration.*"}}, {"déclaration-1.pdf"}),
              ElementsAre());
}

TEST(Grade, AddsWrittenPointsAndWaitsForThem) {
  const Assignment assignment =
      course_with(R"(, "written": {"points": 10, "scores": "written.csv"})").assignments[0];
  const Choice choice{.score = {80, 100}, .penalty = 10};
  EXPECT_EQ(final_grade(choice, assignment, "a", true), 77.5);
  EXPECT_EQ(final_grade(choice, assignment, "b", true), 77.5);
  EXPECT_EQ(final_grade(choice, assignment, "c", true), std::nullopt);
  EXPECT_EQ(final_grade(choice, assignment, "a", false), 0);
  EXPECT_EQ(final_grade({}, assignment, "a", false), std::nullopt);
}

TEST(Grade, FindsARequiredFileUnderTheNamesThatDownloadsGiveIt) {
  const Assignment assignment{.required_files = {"affidavit.*"}};
  for (const char* name : {"affidavit.pdf", "hw/Affidavit-2.PDF", "affidavit (1).txt"}) {
    EXPECT_THAT(missing_files(assignment, {"main.py", name}), ElementsAre()) << name;
  }
  EXPECT_THAT(missing_files(assignment, {"main.py", "no-affidavit.pdf"}), ElementsAre("affidavit.*"));
}

TEST(Grade, ARequiredFilesPatternMayHaveAStarAnywhere) {
  for (const char* pattern : {"*", "*.*", "*.txt", "aff*", "*affidavit*", "aff*.txt", "aff*.*",
                              "affidavi?.txt", "docs/affidavit.txt"}) {
    for (const char* name : {"affidavit.txt", "hw/Affidavit-12.TXT", "affidavit(3).txt"})
      EXPECT_THAT(missing_files({.required_files = {pattern}}, {name}), ElementsAre())
          << pattern << " " << name;
  }
  EXPECT_THAT(missing_files({.required_files = {"*.pdf", "aff*", "a.txt"}}, {"main.py", "a-new.txt"}),
              ElementsAre("*.pdf", "aff*", "a.txt"));
}

TEST(CourseFile, WarnsOfNulls) {
  EXPECT_THAT(course_with("").warnings, ElementsAre());
  EXPECT_THAT(course_with(R"(, "late": {"percent_per_hour": null})").warnings,
              ElementsAre(HasSubstr("late: \"percent_per_hour\" is null")));
  EXPECT_THAT(course_with(R"(, "late": null)").warnings,
              ElementsAre(HasSubstr("assignments[0]: \"late\" is null")));
}

TEST(CourseFile, NamesEachMistake) {
  const auto told = [](const std::string& settings, const std::string& more = "") {
    return refusal([&] { course_with(settings, more); });
  };
  EXPECT_THAT(told(R"(, "extensions": {"a": 1, "a": 2})"), HasSubstr("the key \"a\" is written twice"));
  EXPECT_THAT(told(R"(, "extensions": {"x\u0000y": 1})"), HasSubstr("in the extensions is nobody"));
  EXPECT_THAT(told(R"(, "full_score": 0)"), HasSubstr("must be above 0"));
  EXPECT_THAT(told(R"(, "group": "x")"), HasSubstr("Did you mean groups?"));
  EXPECT_THAT(told(R"(, "extensions": {"nobody": 1})"), HasSubstr("\"nobody\" in the extensions"));
  EXPECT_THAT(told(R"(, "extensions": {"a": "2026-10-01"})"), HasSubstr("earlier than"));
  EXPECT_THAT(told(R"(, "written": {"points": 5, "scores": "written.csv"})"),
              HasSubstr("written.csv: row 2"));
  EXPECT_THAT(told("", R"("partners": [["a", "c"], ["b", "Student C"]],)"), HasSubstr("named twice"));
  EXPECT_THAT(
      refusal([] { parse_course(R"({"assignments": [{"problem": "x", "due": "2026-01-01"}]})", "c", {}); }),
      HasSubstr("\"time_zone\" is missing"));
}

}  // namespace
}  // namespace judge::course
