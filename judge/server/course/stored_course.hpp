// The course as the daemon keeps it: the course file, with what staff have added to it. The daemon's students
// replace any roster that the file names, and its problems are looked up among the daemon's.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "judge/course/course.hpp"
#include "judge/server/store/sqlite.hpp"

namespace judge::server {

// The course file's name among the files that came with it.
inline constexpr const char* kCourseFile = "course.json";

struct StoredCourse {
  std::optional<std::string> text;  // none if no course file is set
  std::string revision;             // differs whenever the files do
  course::Course course;
  course::Course for_students;     // without the hand grades that are not released, and without the roster
  std::set<std::string> removed;   // those on the roster who have left the class; their partners need them
  std::set<std::string> released;  // the assignments whose hand grades students see
  std::map<std::string, std::map<std::string, Id>> hand_graded;  // the submission, by assignment and student
  std::vector<std::string> unknown;  // a sentence for each name that matches no student, or several
  std::set<std::string> unmarkable;  // the assignments that have such a name
  Words warnings;
  Words teams;  // a line for each team that the roster made

  // Whether no assignment has this problem, or one that has it is open.
  bool shows_problem(const std::string& problem) const;

  // The submission that has the student's hand grade, or 0.
  Id hand_graded_on(const std::string& assignment, const std::string& student) const;

  // The student's partners in the open assignments that have this problem.
  std::set<std::string> partners_on(const std::string& problem, const std::string& student) const;
};

bool has_opened(const course::Assignment& assignment);

// The course file and its tables; none if no course file is set.
Files stored_course_files(Connection& db);

// Parses the course file, and the tables of written scores that it names. Throws UserError.
// A repeated key is only a warning here, because a file that is stored already must still open.
StoredCourse read_course_files(Connection& db, const Files& files);

// The same, with the stored adjustments and hand grades applied.
StoredCourse read_stored_course(Connection& db, const Files& files);

// The daemon's students, the removed ones too.
course::Roster roster_of_students(Connection& db);

// Caches the course, and reads it again only when it or the class has changed.
class CourseCache {
 public:
  std::shared_ptr<const StoredCourse> current(Connection& db);

 private:
  std::mutex mutex_;
  std::string stamp_;
  std::shared_ptr<const StoredCourse> cached_;
};

}  // namespace judge::server
