// The similarity check, over each student's latest submission to one problem.
#include "judge/course/similarity/similarity.hpp"
#include "judge/server/api/router.hpp"
#include "judge/server/work/worker_pool.hpp"

namespace judge::server {
namespace {

using Latest = std::map<std::string, Entry>;  // by student

Latest latest_entries(Connection& db, const Roster& students, const std::string& problem) {
  Latest latest;
  for (const Person& student : students.people()) {
    if (auto entry = first_of(list_entries(db, {.user = student.id, .problem = problem, .limit = 1}))) {
      latest.emplace(student.id, std::move(*entry));
    }
  }
  return latest;
}

std::set<std::string> partners_in(const Course& course, const std::string& problem,
                                  const std::string& student) {
  std::set<std::string> partners;
  for (const Assignment& assignment : course.assignments) {
    if (assignment.problem != problem) continue;
    for (const std::string& member : team_of(assignment, student)) partners.insert(member);
  }
  partners.erase(student);
  return partners;
}

json::object passage_to_json(const similarity::Passage& passage) {
  return {{"file", passage.file}, {"first_line", passage.first_line}, {"last_line", passage.last_line}};
}

json::object pair_to_json(const similarity::Pair& pair, const Latest& latest) {
  const auto side = [&](const std::string& user) {
    return json::object{{"user", user}, {"submission", latest.at(user).id}};
  };
  json::array matches;
  for (const similarity::Match& match : pair.matches) {
    matches.push_back({{"a", passage_to_json(match.a)}, {"b", passage_to_json(match.b)}});
  }
  return {{"a", side(pair.a)},
          {"b", side(pair.b)},
          {"similarity", pair.similarity},
          {"matches", std::move(matches)}};
}

Response post_similarity(const Call& call) {
  const Problem problem = call.problem(*call.read(), call.subject);
  const auto syllabus = call.daemon.syllabus.current(*call.read());
  const Latest latest = latest_entries(*call.read(), syllabus->course.roster, problem.name);
  similarity::Cohort cohort;
  cohort.starters.push_back(
      read_tree(call.daemon.shelf.get(problem.name, problem.version)->root / "attachments"));
  for (const auto& [student, entry] : latest) {
    cohort.works.push_back({student,
                            open_upload(entry.filename, call.daemon.office.upload(entry.source)).files,
                            partners_in(syllabus->course, problem.name, student)});
  }
  const similarity::Report report =
      similarity::find_similar(cohort, call.daemon.engine.languages(), call.page_size());
  json::array pairs;
  for (const similarity::Pair& pair : report.pairs) {
    if (std::ssize(pairs) < call.page_size()) pairs.push_back(pair_to_json(pair, latest));
  }
  json::array skipped;
  for (const similarity::Skipped& left : report.skipped) {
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
