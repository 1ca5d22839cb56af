// Reading problems, and loading, opening and withdrawing them.
#include <algorithm>

#include "judge/base/archive.hpp"
#include "judge/base/encoding.hpp"
#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/course/policy.hpp"
#include "judge/model/pack/catalog.hpp"
#include "judge/report/statement.hpp"
#include "judge/server/api/loading.hpp"
#include "judge/server/api/router.hpp"
#include "judge/server/store/submissions.hpp"

namespace judge::server {
namespace {

constexpr std::size_t kSampleBytes = 16 << 10;

json::array deadlines_to_json(const course::Course& course, const std::string& problem,
                              const std::string& user) {
  json::array deadlines;
  for (const course::Assignment& assignment : course.assignments) {
    if (assignment.problem != problem) continue;
    deadlines.push_back(
        {{"assignment", assignment.name},
         {"due", due_to_json(course::deadline_of(assignment, course::team_of(assignment, user)))},
         {"points", or_null(assignment.points)},
         {"groups", strings_to_json(assignment.groups)}});
  }
  return deadlines;
}

json::object problem_to_json(const Call& call, Connection& db, const Problem& problem) {
  course::Cell own;
  for (const Entry& entry : list_entries(db, {.user = call.user.name, .problem = problem.name})) {
    course::count_entry(own, entry.for_contest(), {}, false);
  }
  json::array claims;
  for (const std::string_view claim : base::split(problem.claims, '\n')) claims.emplace_back(claim);
  return {{"name", problem.name},
          {"title", problem.title},
          {"version", problem.version},
          {"claims", std::move(claims)},
          {"open", problem.open},
          {"loaded_at", base::format_millis(problem.loaded_at)},
          {"deadlines",
           deadlines_to_json(call.daemon.course_cache.current(db)->course, problem.name, call.user.name)},
          {"best_score", or_null(own.score)},
          {"solved", own.solved}};
}

json::array languages_to_json(const model::Languages& languages, const model::Pack& pack) {
  json::array allowed;
  for (const model::Language& language : languages.all()) {
    if (pack.languages.empty() || std::ranges::count(pack.languages, language.code) > 0) {
      allowed.push_back({{"id", language.id}, {"name", language.name}});
    }
  }
  return allowed;
}

// An interactive problem shows no samples: its test files are input for the interactor, not
// for the student's program.
json::array samples_to_json(const model::Pack& pack) {
  const auto start_of = [](const fs::path& file) {
    return file.empty() ? "" : base::clean_text(base::read_file(file, kSampleBytes));
  };
  json::array samples;
  for (const model::TestCase& test : pack.tests) {
    if (test.secret || test.is_static || test.suite_case || model::is_interactive(pack.checking)) continue;
    samples.push_back(
        {{"name", test.name}, {"input", start_of(test.input)}, {"answer", start_of(test.answer)}});
  }
  return samples;
}

std::shared_ptr<const model::Pack> requested_pack(const Call& call) {
  const Problem problem = call.problem(*call.read(), call.subject);
  return call.daemon.packs.get(problem.name, problem.version);
}

Response get_problems(const Call& call) {
  const auto db = call.read();
  json::array items;
  for (const Problem& problem : call.problems(*db)) items.push_back(problem_to_json(call, *db, problem));
  return json_response(json::object{{"items", std::move(items)}});
}

Response get_problem(const Call& call) {
  const auto pack = requested_pack(call);
  const auto db = call.read();
  json::object detail = problem_to_json(call, *db, call.problem(*db, call.subject));
  detail["statement_html"] = report::statement_html(*pack).markup();
  detail["statement_file"] = or_null(model::statement_file(*pack).filename().string());
  detail["interactive"] = model::is_interactive(pack->checking);
  detail["time_limit_ms"] =
      pack->limits.time ? json::value(pack->limits.time->count() * 1000) : json::value();
  detail["memory_limit_kib"] = pack->limits.memory >> 10;
  detail["languages"] = languages_to_json(call.daemon.engine.languages(), *pack);
  detail["samples"] = samples_to_json(*pack);
  json::array& attachments = detail["attachments"].emplace_array();
  for (const auto& [name, bytes] : base::read_tree(pack->root / "attachments"))
    attachments.emplace_back(name);
  return json_response(detail);
}

Response get_statement(const Call& call) {
  const fs::path file = model::statement_file(*requested_pack(call));
  if (file.empty()) throw HttpError(404, "not_found", "This problem has no statement.");
  return download_response(base::read_file(file), file.filename().string());
}

Response get_attachments(const Call& call) {
  Files files;
  for (auto& [name, bytes] : base::read_tree(requested_pack(call)->root / "attachments")) {
    files.emplace(call.subject + "/" + name, std::move(bytes));
  }
  return download_response(base::make_archive(files), call.subject + ".tar.gz");
}

// A bundled pack is chosen by name only, because a path would let a client read any folder of this machine.
std::string bundled_archive(const std::string& name) {
  std::vector<std::string> names;
  for (const model::CatalogEntry& entry : model::catalog()) {
    if (entry.name == name) return model::pack_archive_at(entry.path);
    names.push_back(entry.name);
  }
  throw base::UserError(base::quote(name) + " is not a bundled pack; they are: " + base::join(names, ", "));
}

Response put_pack(const Call& call) {
  const std::string bundled = call.parameter("bundled");
  const std::string archive =
      bundled.empty() ? call.request.read_body(kMaxPackBytes) : bundled_archive(bundled);
  call.require_disk_space(archive.size());
  const Loading loading = load_problem(call.daemon, call.subject, archive);
  if (!loading.faults.empty()) {
    return json_response({{"error", "The pack failed verification, so nothing was changed."},
                          {"code", "bad_pack"},
                          {"details", strings_to_json(loading.faults)}},
                         422);
  }
  const auto db = call.read();
  return json_response({{"problem", problem_to_json(call, *db, call.problem(*db, call.subject))},
                        {"warnings", strings_to_json(loading.warnings)}});
}

Response patch_problem(const Call& call) {
  const json::value body = call.json_body();
  const base::Fields fields(body, kBody);
  fields.allow_only({"open"});
  if (fields.find("open") == nullptr) fields.fail("open", "is missing");
  call.write([&](Connection& db) { set_problem_open(db, call.subject, fields.boolean("open")); });
  const auto db = call.read();
  return json_response(problem_to_json(call, *db, call.problem(*db, call.subject)));
}

Response get_bundled(const Call& /*call*/) {
  json::array items;
  for (const model::CatalogEntry& entry : model::catalog())
    items.push_back(json::object{{"name", entry.name}});
  return json_response(json::object{{"items", std::move(items)}});
}

}  // namespace

Routes problem_routes() {
  return {{"GET", "/api/v1/problems", Access::people, get_problems},
          {"GET", "/api/v1/problems/{name}", Access::people, get_problem},
          {"GET", "/api/v1/problems/{name}/statement", Access::people, get_statement},
          {"GET", "/api/v1/problems/{name}/attachments", Access::people, get_attachments},
          {"PUT", "/api/v1/problems/{name}", Access::instructors, put_pack},
          {"PATCH", "/api/v1/problems/{name}", Access::instructors, patch_problem},
          {"GET", "/api/v1/bundled", Access::instructors, get_bundled}};
}

}  // namespace judge::server
