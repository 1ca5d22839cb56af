// What staff add to the course file: adjustments for one student, hand grades, and the record of every
// change. All but the record belong to an assignment by its name.
#pragma once

#include <vector>

#include "judge/base/clock.hpp"
#include "judge/base/json.hpp"
#include "judge/server/store/sqlite.hpp"

namespace judge::server {

inline constexpr const char* kExtension = "extension";  // as in the course file
inline constexpr const char* kOverride = "override";    // as in the course file
inline constexpr const char* kRelease = "release";      // true; it has no student
inline constexpr const char* kTeams =
    "teams";  // the roster's team of each student, as it was; it has no student

// It holds in place of the course file's entry. A null value takes that entry away.
struct Adjustment {
  std::string assignment;
  std::string kind;
  std::string student;
  json::value value;
};

void put_adjustment(Connection& db, const Adjustment& adjustment);
void drop_adjustment(Connection& db, const Adjustment& adjustment);
std::vector<Adjustment> list_adjustments(Connection& db);

struct HandGrade {
  std::string assignment;
  Id submission = 0;
  std::optional<double> total;  // none until every criterion has its points
  std::string grader;
  base::Millis graded_at = 0;
  json::object details;  // points, comment and comments, as the API has them
};

void put_hand_grade(Connection& db, const HandGrade& grade);
std::optional<HandGrade> find_hand_grade(Connection& db, std::string_view assignment, Id submission);

struct HandTotal {
  Id submission = 0;
  std::string student;  // who submitted it
  double total = 0;
};

// In the order in which they were last saved.
std::vector<HandTotal> list_hand_totals(Connection& db, std::string_view assignment,
                                        std::string_view problem);

// The names of the assignments that have an adjustment or a hand grade.
Words assignments_with_records(Connection& db);
void rename_assignment(Connection& db, std::string_view from, std::string_view to);

struct CourseChange {
  std::string made_by;
  std::string student;  // empty unless it is about one
  std::string text;
  Id id = 0;
  base::Millis made_at = 0;
};

// Records it as made now, and makes the cached course stale.
void record_change(Connection& db, const CourseChange& change);

// Newest first. An empty `student` matches all, and so does a `before` of 0.
std::vector<CourseChange> list_course_changes(Connection& db, std::string_view student, Id before, int limit);

// A text that differs after every change of the course, the class or these records.
std::string course_stamp(Connection& db);

}  // namespace judge::server
