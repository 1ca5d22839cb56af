// Users, their tokens, and the roster.
#include "judge/base/escape.hpp"
#include "judge/course/people_table.hpp"
#include "judge/server/api/router.hpp"
#include "judge/server/store/users.hpp"

namespace judge::server {
namespace {

json::object login_to_json(const User& user, const std::string& token) {
  return {{"name", user.name}, {"full_name", user.full_name}, {"token", token}};
}

User requested_user(const Call& call, Connection& db) {
  std::optional<User> user = find_user(db, call.subject);
  if (!user) throw HttpError(404, "not_found", "There is no user " + base::quote(call.subject) + ".");
  return std::move(*user);
}

Response get_me(const Call& call) {
  return json_response({{"name", call.user.name},
                        {"role", role_name(call.user.role)},
                        {"full_name", call.user.full_name},
                        {"server_time", base::format_millis(base::now_millis())},
                        {"max_upload_bytes", kMaxUploadBytes}});
}

Response get_users(const Call& call) {
  const int size = call.page_size();
  json::array items;
  for (const User& user : list_users(*call.read(), call.parameter("after"), size + 1)) {
    items.push_back({{"name", user.name},
                     {"role", role_name(user.role)},
                     {"full_name", user.full_name},
                     {"section", user.section},
                     {"tokens", user.tokens},
                     {"created_at", base::format_millis(user.created_at)}});
  }
  return page_response(std::move(items), size, "name");
}

Response post_user(const Call& call) {
  const json::value body = call.json_body();
  const base::Fields fields(body, kBody);
  fields.allow_only({"name", "role", "full_name"});
  const User user{fields.required_text("name"), parse_role(fields.required_text("role")),
                  fields.text("full_name")};
  std::string token;
  call.write([&](Connection& db) {
    if (!add_user(db, user))
      throw HttpError(409, "name_taken", "There is a user " + base::quote(user.name) + " already.");
    token = issue_token(db, user.name);
  });
  return json_response(login_to_json(user, token), 201);
}

Response post_token(const Call& call) {
  const User user = requested_user(call, *call.read());
  std::string token;
  call.write([&](Connection& db) { token = issue_token(db, user.name); });
  return json_response(login_to_json(user, token), 201);
}

Response delete_tokens(const Call& call) {
  if (call.subject == call.user.name) {
    throw HttpError(409, "own_token", "That would lock you out; give yourself a new token instead.");
  }
  call.write([&](Connection& db) { revoke_tokens(db, requested_user(call, db).name); });
  return {204};
}

Response post_roster(const Call& call) {
  const course::Roster roster = course::parse_roster(call.request.read_body(kMaxDocumentBytes), "the roster");
  Enrolment enrolment;
  course::RosterTeams teams;
  call.write([&](Connection& db) {
    enrolment = enrol(db, roster);
    teams = course::teams_in(roster_of_students(db));
  });
  Words warnings = teams.warnings;
  for (const course::Person& person : roster.people()) course::add_once(warnings, person.encoding_advice);
  json::array added;
  course::CsvFile merge{.rows = {course::CsvRow{"student", "name", "email", "token"}}};
  for (const auto& [person, token] : enrolment.added) {
    added.push_back(login_to_json({.name = person.id, .full_name = person.name}, token));
    merge.rows.push_back(
        {course::csv_text(person.id), course::csv_text(person.name), course::csv_text(person.email), token});
  }
  return json_response({{"added", std::move(added)},
                        {"existing", enrolment.existing},
                        {"csv", course::csv_bytes(merge)},
                        {"teams", strings_to_json(course::team_lines(teams.teams))},
                        {"warnings", strings_to_json(warnings)}});
}

}  // namespace

Routes people_routes() {
  return {{"GET", "/api/v1/me", Access::any_token, get_me},
          {"GET", "/api/v1/users", Access::instructors, get_users},
          {"POST", "/api/v1/users", Access::instructors, post_user},
          {"POST", "/api/v1/users/{name}/tokens", Access::instructors, post_token},
          {"DELETE", "/api/v1/users/{name}/tokens", Access::instructors, delete_tokens},
          {"POST", "/api/v1/roster", Access::instructors, post_roster}};
}

}  // namespace judge::server
