// The similarity check, over each student's latest submission to one problem.
#include "judge/course/similarity/cohort.hpp"
#include "judge/course/similarity/similarity.hpp"
#include "judge/server/api/router.hpp"
#include "judge/server/course/stored_attempts.hpp"
#include "judge/server/work/worker_pool.hpp"

namespace judge::server {
namespace {

using Latest = std::map<std::string, Id>;  // submissions, by student

json::object passage_to_json(const Passage& passage) {
  return {{"file", passage.file}, {"first_line", passage.first_line}, {"last_line", passage.last_line}};
}

json::object pair_to_json(const SimilarPair& pair, const Latest& latest) {
  const auto side = [&](const std::string& user) {
    return json::object{{"user", user}, {"submission", latest.at(user)}};
  };
  json::array matches;
  for (const Match& match : pair.matches) {
    matches.push_back({{"a", passage_to_json(match.a)}, {"b", passage_to_json(match.b)}});
  }
  return {{"a", side(pair.a)},
          {"b", side(pair.b)},
          {"similarity", pair.similarity},
          {"matches", std::move(matches)}};
}

Cohort cohort_of(const Call& call, Latest& latest) {
  const auto db = call.read();
  const Problem problem = call.problem(*db, call.subject);
  const auto syllabus = call.daemon.syllabus.current(*db);
  ClassToCompare wanted{.label = [&](const Attempt& attempt) {
    latest[attempt.student] = attempt.id;
    return attempt.student;
  }};
  for (const Person& student : syllabus->course.roster.people()) wanted.students.push_back(student.id);
  for (const Assignment& assignment : syllabus->course.assignments) {
    if (assignment.problem == problem.name) wanted.assignments.push_back(assignment);
  }
  Cohort cohort;
  add_starters(cohort, *call.daemon.shelf.get(problem.name, problem.version));
  StoredAttempts source(*db, problem.name, call.daemon.shelf, call.daemon.judge());
  add_class(cohort, wanted, source, call.daemon.engine.languages());
  return cohort;
}

Response post_similarity(const Call& call) {
  Latest latest;
  const Cohort cohort = cohort_of(call, latest);
  const SimilarityReport report = find_similar(cohort, call.daemon.engine.languages(), call.page_size());
  json::array pairs;
  for (const SimilarPair& pair : report.pairs) {
    if (std::ssize(pairs) < call.page_size()) pairs.push_back(pair_to_json(pair, latest));
  }
  json::array skipped;
  for (const NotCompared& left : report.skipped) {
    skipped.push_back({{"user", left.id}, {"file", left.file}, {"reason", left.reason}});
  }
  return json_response(
      {{"compared", report.compared}, {"pairs", std::move(pairs)}, {"skipped", std::move(skipped)}});
}

}  // namespace

Routes similarity_routes() {
  return {{"POST", "/api/v1/problems/{name}/similarity", Access::instructors, post_similarity}};
}

}  // namespace judge::server
