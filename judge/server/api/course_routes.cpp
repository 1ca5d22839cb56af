// The course file, and the record of changes.
#include <algorithm>

#include "judge/base/archive.hpp"
#include "judge/course/policy.hpp"
#include "judge/engine/score/scoring.hpp"
#include "judge/model/pack/selection.hpp"
#include "judge/server/api/router.hpp"
#include "judge/server/course/course_editing.hpp"
#include "judge/server/course/grade_table.hpp"
#include "judge/server/store/course_records.hpp"

namespace judge::server {
namespace {

json::object assignment_to_json(const course::Assignment& assignment, const StoredCourse& stored) {
  return {{"name", assignment.name},
          {"problem", assignment.problem},
          {"opens", time_to_json(assignment.opens)},
          {"due", time_to_json(assignment.due)},
          {"points", or_null(assignment.points)},
          {"max_attempts", or_null(assignment.max_attempts)},
          {"written_points", assignment.written_points},
          {"released", stored.released.contains(assignment.name)}};
}

// `warnings` are added to those of the stored course.
Response course_response(const Call& call, Words warnings) {
  const auto stored = call.course(*call.read());
  json::array assignments;
  for (const course::Assignment& assignment : stored->course.assignments)
    assignments.push_back(assignment_to_json(assignment, *stored));
  for (const std::string& sentence : stored->unknown)
    warnings.push_back("There are no grades until this is mended. " + sentence);
  warnings.insert(warnings.end(), stored->warnings.begin(), stored->warnings.end());
  return json_response(
      {{"text", or_null(stored->text)},
       {"settings", stored->text ? base::parse_json(*stored->text, kCourseFile) : json::value()},
       {"revision", stored->text ? stored->revision : "none"},
       {"time_zone", stored->course.zone.name()},
       {"assignments", std::move(assignments)},
       {"teams", strings_to_json(stored->teams)},
       {"warnings", strings_to_json(warnings)}});
}

Response get_course(const Call& call) { return course_response(call, {}); }

// The body is either the course file alone, or an archive of that file and the tables that it names.
Files course_files_in(const std::string& body) {
  if (!base::is_archive(body)) return {{kCourseFile, body}};
  Files files =
      base::read_archive(body, "the course's archive", {kMaxDocumentBytes, model::kMaxSubmissionFiles});
  if (files.contains(kCourseFile)) return files;
  const auto is_json = [](const auto& file) { return file.first.ends_with(".json"); };
  if (std::ranges::count_if(files, is_json) != 1)
    throw base::UserError("Send one course file, whose name ends in .json, with its tables.");
  files[kCourseFile] = files.extract(std::ranges::find_if(files, is_json)).mapped();
  return files;
}

// With a `revision`, the body is an edit of the course file that had it, and the stored tables stay.
void require_revision(const Call& call, Connection& db) {
  const std::string revision = call.parameter("revision");
  const auto stored = call.course(db);
  if (revision.empty() || revision == (stored->text ? stored->revision : "none")) return;
  throw HttpError(409, "outdated",
                  "The course file has changed since you loaded it. Load it again, then make your change.");
}

std::optional<Renames> stated_renames(const Call& call) {
  if (call.parameter("names").empty()) return std::nullopt;
  const json::value stated{{"names", base::parse_json(call.parameter("names"), "names")}};
  return base::Fields(stated, kBody).text_map("names");
}

Response put_course(const Call& call) {
  Files files = course_files_in(call.request.read_body(kMaxDocumentBytes));
  if (const auto complaint = base::repeated_key(files.at(kCourseFile), kCourseFile))
    throw base::UserError(*complaint);
  require_revision(call, *call.read());
  if (!call.parameter("revision").empty()) files.merge(stored_course_files(*call.read()));
  const StoredCourse course_file = read_course_files(*call.read(), files);
  if (!course_file.unknown.empty())
    throw base::UserError(course_file.unknown.front() + " Import the roster first, or mend that.");
  Words warnings;
  for (const course::Assignment& assignment : course_file.course.assignments) {
    const Problem problem = call.problem(*call.read(), assignment.problem);
    const model::Pack counted =
        model::select_tests(*call.daemon.packs.get(problem.name, problem.version), assignment.groups, {});
    std::ranges::move(course::scale_warnings(assignment, engine::most_points(counted)),
                      std::back_inserter(warnings));
  }
  call.write([&](Connection& db) {
    require_revision(call, db);
    save_course(db, files, call.user.name, stated_renames(call));
  });
  return course_response(call, warnings);
}

Response delete_course(const Call& call) {
  call.write([&](Connection& db) { save_course(db, {}, call.user.name); });
  return {204};
}

Response get_course_export(const Call& call) {
  const auto db = call.read();
  const auto stored = call.course(*db);
  if (!stored->text) throw HttpError(404, "not_found", "There is no course file.");
  assignments_to_grade(*db, *stored);
  StoredTerm term(*db, stored->course, call.daemon.marking());
  return download_response(base::make_archive(export_course(*stored, term)), "course.tar.gz");
}

Response get_course_changes(const Call& call) {
  json::array items;
  for (const CourseChange& change : list_course_changes(*call.read(), call.parameter("student"),
                                                        call.number("after", 0), call.page_size() + 1)) {
    items.push_back({{"id", change.id},
                     {"made_at", base::format_millis(change.made_at)},
                     {"made_by", change.made_by},
                     {"student", or_null(change.student)},
                     {"text", change.text}});
  }
  return page_response(std::move(items), call.page_size(), "id");
}

}  // namespace

Routes course_routes() {
  return {{"GET", "/api/v1/course", Access::staff, get_course},
          {"PUT", "/api/v1/course", Access::instructors, put_course},
          {"DELETE", "/api/v1/course", Access::instructors, delete_course},
          {"GET", "/api/v1/course/export", Access::staff, get_course_export},
          {"GET", "/api/v1/course/changes", Access::staff, get_course_changes}};
}

}  // namespace judge::server
