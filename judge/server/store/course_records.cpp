#include "judge/server/store/course_records.hpp"

#include <fmt/format.h>

#include "judge/base/digest.hpp"
#include "judge/server/store/database.hpp"
#include "judge/server/store/users.hpp"

namespace judge::server {

void put_adjustment(Connection& db, const Adjustment& adjustment) {
  query(db, "REPLACE INTO adjustments VALUES (?, ?, ?, ?)", adjustment.assignment, adjustment.kind,
        adjustment.student, base::to_json_text(adjustment.value))
      .exec();
}

void drop_adjustment(Connection& db, const Adjustment& adjustment) {
  query(db, "DELETE FROM adjustments WHERE assignment = ? AND kind = ? AND student = ?",
        adjustment.assignment, adjustment.kind, adjustment.student)
      .exec();
}

std::vector<Adjustment> list_adjustments(Connection& db) {
  SQLite::Statement rows = query(db,
                                 "SELECT assignment, kind, student, json FROM adjustments "
                                 "WHERE student = '' OR student IN (SELECT name FROM users)");
  std::vector<Adjustment> adjustments;
  while (rows.executeStep()) {
    adjustments.push_back({rows.getColumn(0).getString(), rows.getColumn(1).getString(),
                           rows.getColumn(2).getString(),
                           base::parse_json(rows.getColumn(3).getString(), "a stored adjustment")});
  }
  return adjustments;
}

void put_hand_grade(Connection& db, const HandGrade& grade) {
  query(db,
        "REPLACE INTO hand_grades (assignment, submission, total, grader, graded_at, json) VALUES (?, ?, ?, "
        "?, ?, ?)",
        grade.assignment, grade.submission, grade.total, grade.grader, grade.graded_at,
        base::to_json_text(grade.details))
      .exec();
}

std::optional<HandGrade> find_hand_grade(Connection& db, std::string_view assignment, Id submission) {
  SQLite::Statement row = query(
      db, "SELECT total, grader, graded_at, json FROM hand_grades WHERE assignment = ? AND submission = ?",
      assignment, submission);
  if (!row.executeStep()) return std::nullopt;
  return HandGrade{std::string(assignment),
                   submission,
                   optional_real(row.getColumn(0)),
                   row.getColumn(1).getString(),
                   row.getColumn(2).getInt64(),
                   base::parse_json(row.getColumn(3).getString(), "a stored hand grade").as_object()};
}

std::vector<HandTotal> list_hand_totals(Connection& db, std::string_view assignment,
                                        std::string_view problem) {
  SQLite::Statement rows =
      query(db,
            "SELECT s.id, user, total FROM hand_grades h JOIN submissions s ON s.id = submission "
            "WHERE assignment = ? AND problem = ? AND total IS NOT NULL ORDER BY h.id",
            assignment, problem);
  std::vector<HandTotal> totals;
  while (rows.executeStep())
    totals.push_back(
        {rows.getColumn(0).getInt64(), rows.getColumn(1).getString(), rows.getColumn(2).getDouble()});
  return totals;
}

Words assignments_with_records(Connection& db) {
  SQLite::Statement rows = query(db,
                                 "SELECT assignment FROM adjustments WHERE json != 'null' AND student != '' "
                                 "UNION SELECT assignment FROM hand_grades");
  Words names;
  while (rows.executeStep()) names.push_back(rows.getColumn(0).getString());
  return names;
}

void rename_assignment(Connection& db, std::string_view from, std::string_view to) {
  for (const char* table : {"adjustments", "hand_grades"})
    query(db, fmt::format("UPDATE OR REPLACE {} SET assignment = ? WHERE assignment = ?", table), to, from)
        .exec();
}

void record_change(Connection& db, const CourseChange& change) {
  query(db, "INSERT INTO course_changes (made_at, made_by, student, text) VALUES (?, ?, ?, ?)",
        base::now_millis(), change.made_by, change.student, change.text)
      .exec();
  put_setting(db, "course_stamp", base::random_hex(8));
}

std::vector<CourseChange> list_course_changes(Connection& db, std::string_view student, Id before,
                                              int limit) {
  SQLite::Statement rows =
      query(db,
            "SELECT made_by, student, text, id, made_at FROM course_changes "
            "WHERE (?1 = '' OR student = ?1) AND (?2 = 0 OR id < ?2) ORDER BY id DESC LIMIT ?3",
            student, before, limit);
  std::vector<CourseChange> changes;
  while (rows.executeStep()) {
    changes.push_back({rows.getColumn(0).getString(), rows.getColumn(1).getString(),
                       rows.getColumn(2).getString(), rows.getColumn(3).getInt64(),
                       rows.getColumn(4).getInt64()});
  }
  return changes;
}

// `judge user` adds users and records nothing, so they are counted.
std::string course_stamp(Connection& db) {
  return fmt::format("{} {}", find_setting(db, "course_stamp").value_or(""), count_users(db));
}

}  // namespace judge::server
