// The course file as the daemon keeps it. Its roster is the daemon's students, whatever the file names, and
// its problems are the daemon's.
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
  std::vector<std::string> unknown;  // a sentence for each name in it that means no one student
};

// From the course file, and the tables of written scores that it names. Throws UserError.
StoredCourse read_stored_course(Connection& db, const Files& files);

// No files removes it.
void save_course(Connection& db, const Files& files);

struct Enrolment {
  std::vector<std::pair<course::Person, std::string>> added;  // each with their token
  std::size_t existing = 0;
};
Enrolment enrol(Connection& db, const course::Roster& roster);

// Reads the stored stored again only when it, or the class, has changed.
class CourseCache {
 public:
  std::shared_ptr<const StoredCourse> current(Connection& db);

 private:
  std::mutex mutex_;
  std::string stamp_;
  std::shared_ptr<const StoredCourse> stored_;
};

}  // namespace judge::server
