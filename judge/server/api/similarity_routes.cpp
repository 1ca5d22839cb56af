// The similarity check, over each student's latest submission to one problem.
#include "judge/course/similarity/cohort.hpp"
#include "judge/course/similarity/similarity.hpp"
#include "judge/server/api/router.hpp"
#include "judge/server/course/grade_table.hpp"
#include "judge/server/course/stored_attempts.hpp"

namespace judge::server {
namespace {

using Latest = std::map<std::string, Id>;  // submissions, by student

json::object passage_to_json(const course::Passage& passage) {
  return {{"file", passage.file}, {"first_line", passage.first_line}, {"last_line", passage.last_line}};
}

json::object pair_to_json(const course::SimilarPair& pair, const Latest& latest) {
  const auto side = [&](const std::string& user) {
    return json::object{{"user", user}, {"submission", latest.at(user)}};
  };
  json::array matches;
  for (const course::Match& match : pair.matches) {
    matches.push_back({{"a", passage_to_json(match.a)}, {"b", passage_to_json(match.b)}});
  }
  return {{"a", side(pair.a)},
          {"b", side(pair.b)},
          {"similarity", pair.similarity},
          {"matches", std::move(matches)}};
}

course::Cohort cohort_of(const Call& call, Latest& latest) {
  const auto db = call.read();
  const Problem problem = call.problem(*db, call.subject);
  const auto course_file = call.daemon.course_cache.current(*db);
  course::ClassToCompare wanted{.label = [&](const course::Attempt& attempt) {
    latest[attempt.student] = attempt.id;
    return attempt.student;
  }};
  for (const course::Person& student : students_of(*course_file)) wanted.students.push_back(student.id);
  for (const course::Assignment& assignment : course_file->course.assignments) {
    if (assignment.problem == problem.name) wanted.assignments.push_back(assignment);
  }
  course::Cohort cohort;
  course::add_starters(cohort, *call.daemon.packs.get(problem.name, problem.version));
  StoredAttempts source(*db, problem.name, call.daemon.marking());
  course::add_class(cohort, wanted, source, call.daemon.engine.languages());
  return cohort;
}

Response post_similarity(const Call& call) {
  Latest latest;
  const course::Cohort cohort = cohort_of(call, latest);
  const course::SimilarityReport report =
      course::find_similar(cohort, call.daemon.engine.languages(), call.page_size());
  json::array pairs;
  for (const course::SimilarPair& pair : report.pairs) {
    if (std::ssize(pairs) < call.page_size()) pairs.push_back(pair_to_json(pair, latest));
  }
  json::array skipped;
  for (const course::NotCompared& left : report.skipped) {
    skipped.push_back({{"user", left.id}, {"file", left.file}, {"reason", left.reason}});
  }
  return json_response({{"compared", report.compared},
                        {"total", report.pairs.size() + report.pairs_omitted},
                        {"pairs", std::move(pairs)},
                        {"skipped", std::move(skipped)}});
}

}  // namespace

Routes similarity_routes() {
  return {{"POST", "/api/v1/problems/{name}/similarity", Access::staff, post_similarity}};
}

}  // namespace judge::server
