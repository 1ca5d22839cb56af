// What the course's rules say of an upload at the moment that it comes.
#pragma once

#include <string>

#include "judge/server/course/stored_course.hpp"
#include "judge/server/course/stored_term.hpp"

namespace judge::server {

struct Admission {
  std::string refusal;  // set if no open assignment of the problem has an attempt left for the student
  Words missing_files;  // required, and in none of the team's uploads
};

// It judges nothing, so it is quick enough for a transaction.
Admission admission_to(StoredTerm& term, const StoredCourse& stored, const std::string& problem,
                       const std::string& student);

}  // namespace judge::server
