// Late days, limits on attempts, overrides and their keys in the course file.
#include <gmock/gmock.h>

#include <random>

#include "judge/base/words.hpp"
#include "judge/course/explanation.hpp"
#include "judge/course/gradebook.hpp"
#include "judge/course/term_marking.hpp"
#include "tests/course/refusal.hpp"

namespace judge::course {
namespace {

// Attempts by problem, each with its score; none stands for a JE.
class ListedAttempts final : public AttemptSource {
 public:
  void add(const std::string& student, const char* time, std::optional<double> score) {
    add(student, TimeZone().submitted(time), score);
  }

  void add(const std::string& student, Time time, std::optional<double> score) {
    attempts_.push_back(
        {.time = time, .student = student, .id = std::ssize(scores_), .id_gives_order = true});
    scores_.push_back(score);
  }

  std::vector<Attempt> attempts(const std::string& student) override {
    std::vector<Attempt> own = attempts_;
    std::erase_if(own, [&](const Attempt& one) { return one.student != student; });
    return own;
  }

  model::Submission submission(const Attempt& /*attempt*/) override { return {}; }
  Words file_names(const Attempt& /*attempt*/) override { return {}; }

  model::Result result(const Attempt& attempt, const Assignment& /*assignment*/) override {
    return {.score = scores_.at(attempt.id), .max_score = 100};
  }

  bool uses_an_attempt(const Attempt& attempt, const Assignment& /*assignment*/) override {
    return scores_.at(attempt.id).has_value();
  }

 private:
  std::vector<Attempt> attempts_;
  std::vector<std::optional<double>> scores_;
};

Course term_course(const std::string& first = "", const std::string& second = "") {
  return parse_course(
      R"({"time_zone": "UTC", "late_days": 3, "late": {"percent_per_day": 10, "grace_minutes": 10},
      "assignments": [{"problem": "b", "due": "2030-02-01 12:00")" +
          second + R"(}, {"problem": "a", "due": "2030-01-01 12:00")" + first + "}]}",
      "course.json", {});
}

class Term : public testing::Test {
 protected:
  TermMarking marking() {
    return {course, [this](const Assignment& one) {
              return sources.contains(one.problem) ? &sources[one.problem] : nullptr;
            }};
  }

  TeamMarks marks(const std::string& problem, const std::string& student = "s") {
    const Assignment& assignment = *std::ranges::find(course.assignments, problem, &Assignment::problem);
    return marking().mark(assignment, team_of(assignment, student));
  }

  std::optional<double> grade(const std::string& problem, const std::string& student = "s") {
    return marks(problem, student).of(student).grade;
  }

  Course course = term_course();
  std::map<std::string, ListedAttempts> sources{{"a", {}}, {"b", {}}};
};

TEST_F(Term, LateDaysGoToTheEarlierDeadlineFirst) {
  sources["a"].add("s", "2030-01-03 12:05", 100);  // two days, and within the grace of the third
  sources["b"].add("s", "2030-02-03 13:00", 100);  // three days begun, and one left to spend
  EXPECT_EQ(grade("a"), 100);
  EXPECT_EQ(grade("b"), 80);
  EXPECT_EQ(marking().late_days_left("s"), 0);
  const TeamMarks late = marks("b");
  EXPECT_EQ(base::join(explain_mark(late, late.members[0], course.assignments[0], course.zone), " "),
            "Late by 2 d 1 h: 20% of the points is taken off. It uses 1 late day.");
}

TEST_F(Term, NoLateDayIsSpentOnWorkThatGainsNothing) {
  sources["a"].add("s", "2030-01-01 11:00", 70);
  sources["a"].add("s", "2030-01-02 11:00", 70);
  sources["b"].add("s", "2030-02-02 11:00", 0);
  EXPECT_EQ(grade("a"), 70);
  EXPECT_EQ(marking().late_days_left("s"), 3);
}

TEST_F(Term, NoLateDayIsSpentWhereThePenaltyTakesAllAnyway) {
  sources["a"].add("s", "2030-01-07 11:00", 25);
  EXPECT_EQ(grade("a"), 0);
  EXPECT_EQ(marking().late_days_left("s"), 3);
}

TEST_F(Term, AnOverriddenGradeCostsNoLateDay) {
  course = term_course(R"(, "partners": [["s", "t"]], "overrides": {"s": {"grade": 100, "note": "ill"}})");
  sources["a"].add("s", "2030-01-03 11:00", 100);
  EXPECT_EQ(marking().late_days_left("s"), 3);
  EXPECT_EQ(marking().late_days_left("t"), 1);
}

TEST_F(Term, PartsOfOneUploadPayOnce) {
  course.assignments.push_back(course.assignments[1]);
  course.assignments[2].name = "a, part 2";
  sources["a"].add("s", "2030-01-03 11:00", 100);
  EXPECT_EQ(marking().mark(course.assignments[2], {"s"}).of("s").grade, 100);
  EXPECT_EQ(marking().late_days_left("s"), 1);
}

TEST_F(Term, ATeamSpendsWhatEachMemberHasLeft) {
  course = term_course("", R"(, "partners": [["s", "t"]])");
  sources["a"].add("s", "2030-01-03 11:00", 100);
  sources["b"].add("t", "2030-02-03 11:00", 100);
  EXPECT_EQ(grade("b", "s"), 90);
  EXPECT_EQ(grade("b", "t"), 90);
  EXPECT_EQ(marking().late_days_left("t"), 2);
}

TEST_F(Term, AnAssignmentCapsItsLateDays) {
  course = term_course(R"(, "late_days": 0)", R"(, "late_days": 1)");
  sources["a"].add("s", "2030-01-02 11:00", 100);
  sources["b"].add("s", "2030-02-03 11:00", 100);
  EXPECT_EQ(grade("a"), 90);
  EXPECT_EQ(grade("b"), 90);
}

TEST_F(Term, UnknownLateDaysBlankOnlyLaterLateWork) {
  for (const char* student : {"s", "t"}) sources["a"].add(student, "2030-01-03 11:00", std::nullopt);
  sources["b"].add("s", "2030-02-02 11:00", 100);
  sources["b"].add("t", "2030-02-01 11:00", 100);
  EXPECT_EQ(grade("b", "s"), std::nullopt);
  EXPECT_EQ(grade("b", "t"), 100);
}

TEST_F(Term, StatedLateDaysHoldOnlyForAnAssignmentThatIsNotAtHand) {
  EXPECT_THAT(unstated_late_days(course, {"b"}), testing::ElementsAre(testing::StartsWith("a has no")));
  EXPECT_THAT(unstated_late_days(course, {"a"}), testing::IsEmpty());
  course = term_course(R"(, "late_days_used": {"s": 3})");
  sources["b"].add("s", "2030-02-02 11:00", 100);
  EXPECT_EQ(grade("b"), 100);
  sources.erase("a");
  EXPECT_EQ(grade("b"), 90);
}

TEST_F(Term, NobodyEverSpendsMoreThanTheBudgetOrLosesByIt) {
  std::mt19937 random(7);
  int spenders = 0;
  for (int round = 0; round < 200; ++round) {
    course = term_course(R"(, "partners": [["s", "u"]])", R"(, "partners": [["s", "t"]])");
    for (const Assignment& one : course.assignments) {
      sources[one.problem] = {};
      for (int i = 0; i < 3; ++i)
        sources[one.problem].add(std::string(1, "stu"[random() % 3]),
                                 *one.due + std::chrono::hours(random() % 140) - std::chrono::hours(20),
                                 random() % 101);
    }
    for (const char* student : {"s", "t", "u"}) {
      int spent = 0;
      for (const Assignment& one : course.assignments) {
        spent += marks(one.problem, student).of(student).late_days.value();
        EXPECT_GE(grade(one.problem, student),
                  mark_team(one, team_of(one, student), course.zone, sources[one.problem]).members[0].grade);
      }
      EXPECT_EQ(marking().late_days_left(student), 3 - spent);
      spenders += static_cast<int>(spent > 0);
    }
  }
  EXPECT_GT(spenders, 200);
}

TEST_F(Term, OnlyTheFirstAttemptsCountAndSomeUseNone) {
  course = term_course(R"(, "max_attempts": 2, "opens": "2029-12-20")");
  sources["a"].add("s", "2029-12-19 23:59", 5);
  EXPECT_EQ(grade("a"), std::nullopt);
  sources["a"].add("s", "2029-12-20 00:00", 10);
  sources["a"].add("s", "2029-12-21 00:00", std::nullopt);
  EXPECT_EQ(attempts_left(course.assignments[1], {"s"}, sources["a"]), 1);
  sources["a"].add("s", "2029-12-22 00:00", 20);
  sources["a"].add("s", "2029-12-23 00:00", 100);
  EXPECT_EQ(attempts_left(course.assignments[1], {"s"}, sources["a"]), 0);
  EXPECT_EQ(grade("a"), 20);
}

TEST_F(Term, TheLaterAttemptCountsThoughTheClockSteppedBack) {
  sources["a"].add("s", "2029-12-20 10:02", 100);
  sources["a"].add("s", "2029-12-20 10:00", 30);
  EXPECT_EQ(grade("a"), 30);
}

TEST_F(Term, AnOverrideIsOneStudentsWithOrWithoutWork) {
  course = term_course(
      R"(, "partners": [["s", "t"]], "overrides": {"s": {"grade": 5, "note": "x"}, "u": {"grade": 50, "note": "y"}})");
  sources["a"].add("s", "2029-12-20 10:00", 100);
  EXPECT_EQ(grade("a", "s"), 5);
  EXPECT_EQ(grade("a", "t"), 100);
  EXPECT_EQ(grade("a", "u"), 50);
}

TEST(TermKeys, AMistakeIsNamed) {
  for (const auto& [keys, complaint] : std::map<std::string, std::string>{
           {R"("max_attempts": 0)", "whole number from 1"},
           {R"("max_attempts": 1.5)", "whole number"},
           {R"("late_days": 4)", "term's budget"},
           {R"("opens": "2030-01-02")", "later than"},
           {R"("overrides": {"s": {"grade": 1}})", "note"},
           {R"("overrides": {"s": 1})", "object"},
           {R"("written": {"points": 3, "rubric": [{"name": "a", "points": 2}]})", "rubric's sum, 2"},
           {R"("written": {"rubric": [{"name": "a", "points": 2}, {"name": "a", "points": 1}]})",
            "earlier criterion"}}) {
    const std::string added = ", " + keys;
    EXPECT_THAT(refusal([&] { term_course(added); }), testing::HasSubstr(complaint));
  }
}

TEST(TermKeys, ALateRuleThatTakesNothingInPlaceOfTheCoursesGetsAWarning) {
  EXPECT_THAT(term_course(R"(, "late": {"of": "score"})").warnings,
              testing::ElementsAre(testing::HasSubstr("no penalty")));
  EXPECT_THAT(term_course(R"(, "late": {})").warnings, testing::IsEmpty());
}

TEST(BlackboardGradebook, IsFilledByTitleAndScaledToItsPoints) {
  const std::string head =
      "Last Name,First Name,Username,Student ID,Last Access,Availability,"
      "Total [Total Pts: up to 70 Score] |1,Maze [Total Pts: 50 Score] |2,QUIZ [TOTAL PTS: 20 PERCENTAGE] "
      "|3\n";
  Gradebook gradebook(head + "One,Student,s1,7,,Yes,,Needs Grading,\n", "export");
  EXPECT_THAT(gradebook.fill(gradebook.column_for({.name = "maze"}, ""), {{{.id = "s1"}, 8, 10}}),
              testing::ElementsAre(testing::HasSubstr("scaled")));
  gradebook.fill(gradebook.column_for({.name = "Quiz"}, ""), {{{.id = "s1"}, 8, 10}});
  EXPECT_THAT(gradebook.fill(7, {{{.id = "absent"}, 8, 10}}),
              testing::Contains(testing::HasSubstr("enter 40 by hand")));
  EXPECT_EQ(gradebook.bytes(), head + "One,Student,s1,7,,Yes,,40.00,80.00\n");
}

}  // namespace
}  // namespace judge::course
