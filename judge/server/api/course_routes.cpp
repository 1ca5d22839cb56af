// The scoreboard, the course file and the grades.
#include <algorithm>

#include "judge/base/archive.hpp"
#include "judge/base/error.hpp"
#include "judge/engine/score/scoring.hpp"
#include "judge/model/pack/selection.hpp"
#include "judge/server/api/router.hpp"
#include "judge/server/course/grade_table.hpp"

namespace judge::server {
namespace {

json::object standing_to_json(const course::Standing& standing, const Call& call,
                              const course::Contest& contest) {
  const bool own = standing.user == call.user.name;
  const bool named = own || call.by_instructor() || !contest.anonymous;
  json::array cells;
  for (const course::Cell& cell : standing.cells) {
    cells.push_back({{"score", or_null(cell.score)},
                     {"solved", cell.solved},
                     {"tries", cell.tries},
                     {"minutes", or_null(cell.minutes)},
                     {"pending", cell.pending}});
  }
  return {{"rank", standing.rank},
          {"user", or_null(named ? standing.user : "")},
          {"own", own},
          {"score", standing.score},
          {"solved", standing.solved},
          {"penalty", standing.penalty},
          {"cells", std::move(cells)}};
}

Response get_scoreboard(const Call& call) {
  const auto db = call.read();
  const course::Contest contest = load_contest(*db);
  const bool frozen = !call.by_instructor() && contest.freeze && *contest.freeze <= base::now_millis();
  std::vector<std::string> problems;
  for (const Problem& problem : list_problems(*db)) {
    if (problem.open) problems.push_back(problem.name);
  }
  std::vector<course::Standing> standings;
  if (call.by_instructor() || contest.scoreboard != "off") {
    standings = call.daemon.scoreboard.standings(*db, contest, problems, frozen);
  }
  const std::size_t first = std::min<std::size_t>(call.number("after", 0), standings.size());
  const std::size_t last = std::min(first + call.page_size(), standings.size());
  json::array items;
  for (std::size_t i = first; i < last; ++i) items.push_back(standing_to_json(standings[i], call, contest));
  return json_response({{"contest", course::contest_to_json(contest)},
                        {"frozen", frozen},
                        {"problems", strings_to_json(problems)},
                        {"total", standings.size()},
                        {"items", std::move(items)},
                        {"next", or_null(last < standings.size() ? std::to_string(last) : "")}});
}

Response get_contest(const Call& call) {
  return json_response(course::contest_to_json(load_contest(*call.read())));
}

Response put_contest(const Call& call) {
  const json::value body = call.json_body();
  const course::Contest contest = course::contest_from_json(base::Fields(body, kBody));
  call.write([&](Connection& db) { save_contest(db, contest); });
  return json_response(course::contest_to_json(contest));
}

// `warnings` are added to those of the stored course.
Response course_response(const Call& call, Words warnings) {
  const auto course_file = call.daemon.course_cache.current(*call.read());
  json::array assignments;
  for (const course::Assignment& assignment : course_file->course.assignments) {
    assignments.push_back({{"name", assignment.name},
                           {"problem", assignment.problem},
                           {"due", due_to_json(assignment.due)},
                           {"points", or_null(assignment.points)}});
  }
  warnings.insert(warnings.end(), course_file->warnings.begin(), course_file->warnings.end());
  return json_response({{"text", or_null(course_file->text)},
                        {"assignments", std::move(assignments)},
                        {"teams", strings_to_json(course_file->teams)},
                        {"warnings", strings_to_json(warnings)}});
}

Response get_course(const Call& call) { return course_response(call, {}); }

// The body is either the course file alone, or an archive of that file and the tables that it names.
Files course_files_in(const std::string& body) {
  if (!base::is_archive(body)) return {{kCourseFile, body}};
  Files files;
  std::size_t room = kMaxDocumentBytes;
  base::ArchiveReader reader(body, "the course's archive");
  while (const auto entry = reader.next()) {
    room -= (files[entry->name] = reader.read(room)).size();
    if (room == 0 || files.size() > model::kMaxSubmissionFiles)
      throw base::UserError("The course's archive holds too much.");
  }
  if (files.contains(kCourseFile)) return files;
  const auto is_json = [](const auto& file) { return file.first.ends_with(".json"); };
  if (std::ranges::count_if(files, is_json) != 1)
    throw base::UserError("Send one course file, whose name ends in .json, with its tables.");
  files[kCourseFile] = files.extract(std::ranges::find_if(files, is_json)).mapped();
  return files;
}

Response put_course(const Call& call) {
  const Files files = course_files_in(call.request.read_body(kMaxDocumentBytes));
  if (const auto complaint = base::repeated_key(files.at(kCourseFile), kCourseFile))
    throw base::UserError(*complaint);
  const StoredCourse course_file = read_stored_course(*call.read(), files);
  if (!course_file.unknown.empty())
    throw base::UserError(course_file.unknown.front() + " Import the roster first.");
  Words warnings;
  for (const course::Assignment& assignment : course_file.course.assignments) {
    const Problem problem = call.problem(*call.read(), assignment.problem);
    const model::Pack counted =
        model::select_tests(*call.daemon.packs.get(problem.name, problem.version), assignment.groups, {});
    std::ranges::move(course::scale_warnings(assignment, engine::most_points(counted)),
                      std::back_inserter(warnings));
  }
  call.write([&](Connection& db) { save_course(db, files); });
  return course_response(call, warnings);
}

Response delete_course(const Call& call) {
  call.write([](Connection& db) { save_course(db, {}); });
  return {204};
}

std::vector<course::CsvRow> grades_of(const Call& call, Connection& db, bool for_spreadsheet) {
  return grade_table(db, *call.daemon.course_cache.current(db), call.daemon.packs, call.daemon.judge(),
                     for_spreadsheet);
}

Response get_grades(const Call& call) {
  const auto db = call.read();
  const std::vector<course::CsvRow> table = grades_of(call, *db, false);
  json::array rows;
  for (std::size_t i = 1; i < table.size(); ++i) rows.push_back(strings_to_json(table[i]));
  return json_response({{"columns", strings_to_json(table.front())},
                        {"rows", std::move(rows)},
                        {"unjudged", measure_backlog(*db).submissions}});
}

Response get_grades_csv(const Call& call) {
  const auto db = call.read();
  // Without a BOM, Excel takes UTF-8 for the system's code page.
  const course::CsvFile file{.rows = grades_of(call, *db, true), .had_bom = true};
  Response response = download_response(course::csv_bytes(file), "grades.csv");
  response.type = "text/csv; charset=utf-8";
  return response;
}

}  // namespace

Routes course_routes() {
  return {{"GET", "/api/v1/scoreboard", Access::people, get_scoreboard},
          {"GET", "/api/v1/contest", Access::people, get_contest},
          {"PUT", "/api/v1/contest", Access::instructors, put_contest},
          {"GET", "/api/v1/course", Access::instructors, get_course},
          {"PUT", "/api/v1/course", Access::instructors, put_course},
          {"DELETE", "/api/v1/course", Access::instructors, delete_course},
          {"GET", "/api/v1/grades", Access::instructors, get_grades},
          {"GET", "/api/v1/grades.csv", Access::instructors, get_grades_csv}};
}

}  // namespace judge::server
