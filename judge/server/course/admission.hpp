// What the course's rules say of an upload at the moment that it comes.
#pragma once

#include <string>

#include "judge/server/course/stored_course.hpp"
#include "judge/server/course/stored_term.hpp"

namespace judge::server {

// Empty if some open assignment of the problem has an attempt left for the student. It opens no upload and
// judges nothing, so it is quick enough for a transaction.
std::string attempts_refusal(StoredTerm& term, const course::Course& course, const std::string& problem,
                             const std::string& student);

// The required files that none of the team's uploads has.
Words files_missing_for(StoredTerm& term, const course::Course& course, const std::string& problem,
                        const std::string& student);

}  // namespace judge::server
