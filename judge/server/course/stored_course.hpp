// The course file as the daemon keeps it. The daemon's students replace any roster that the file names, and
// its problems are looked up among the daemon's.
#pragma once

#include <memory>
#include <mutex>

#include "judge/course/course.hpp"
#include "judge/server/store/sqlite.hpp"

namespace judge::server {

// The course file's name among the files that came with it.
inline constexpr const char* kCourseFile = "course.json";

struct StoredCourse {
  std::optional<std::string> text;  // none if no course file is set
  course::Course course;
  std::vector<std::string> unknown;  // a sentence for each name that matches no student, or several
  Words warnings;
  Words teams;  // a line for each team that the roster made
};

// Parses the course file, and the tables of written scores that it names. Throws UserError.
// A repeated key is only a warning here, because a file that is stored already must still open.
StoredCourse read_stored_course(Connection& db, const Files& files);

// Stores the course file and its tables. Passing no files removes them.
void save_course(Connection& db, const Files& files);

// The daemon's students.
course::Roster roster_of_students(Connection& db);

struct Enrolment {
  std::vector<std::pair<course::Person, std::string>> added;  // each with their token
  std::size_t existing = 0;
};
Enrolment enrol(Connection& db, const course::Roster& roster);

// Caches the parsed course, and parses it again only when the course file or the class has changed.
class CourseCache {
 public:
  std::shared_ptr<const StoredCourse> current(Connection& db);

 private:
  std::mutex mutex_;
  std::string stamp_;
  std::shared_ptr<const StoredCourse> cached_;
};

}  // namespace judge::server
