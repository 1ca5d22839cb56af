// Users, their tokens, and the roster.
#include "judge/base/escape.hpp"
#include "judge/base/unicode.hpp"
#include "judge/course/people_table.hpp"
#include "judge/server/api/router.hpp"
#include "judge/server/course/roster_import.hpp"
#include "judge/server/store/course_records.hpp"
#include "judge/server/store/users.hpp"

namespace judge::server {
namespace {

Response get_me(const Call& call) {
  return json_response({{"name", call.user.name},
                        {"role", role_name(call.user.role)},
                        {"full_name", call.user.full_name},
                        {"server_time", base::format_millis(base::now_millis())},
                        {"max_upload_bytes", kMaxUploadBytes}});
}

Response get_users(const Call& call) {
  const int size = call.page_size();
  const std::string sought = base::folded(call.parameter("search"));
  json::array items;
  for (const User& user : list_users(*call.read(), call.parameter("after"))) {
    if (std::ssize(items) > size) break;
    if (user.removed || base::folded(user.name + "\n" + user.full_name).find(sought) == std::string::npos)
      continue;
    items.push_back({{"name", user.name},
                     {"role", role_name(user.role)},
                     {"full_name", user.full_name},
                     {"section", user.section},
                     {"team", user.team},
                     {"tokens", user.tokens},
                     {"locked", user.locked},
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
    record_change(db,
                  {call.user.name, user.name, fmt::format("Added with the role {}.", role_name(user.role))});
  });
  return json_response(login_to_json(user, token), 201);
}

Response post_token(const Call& call) {
  const User user = call.subject_user(*call.read());
  std::string token;
  call.write([&](Connection& db) { token = issue_token(db, user.name); });
  return json_response(login_to_json(user, token), 201);
}

Response delete_tokens(const Call& call) {
  if (call.subject == call.user.name) {
    throw HttpError(409, "own_token", "That would lock you out; give yourself a new token instead.");
  }
  call.write([&](Connection& db) { revoke_tokens(db, call.subject_user(db).name); });
  return {204};
}

Response delete_person(const Call& call) {
  if (call.subject == call.user.name) throw HttpError(409, "own_token", "You cannot remove yourself.");
  call.write([&](Connection& db) { take_out_of_class(db, call.subject_user(db), call.user.name); });
  return {204};
}

json::object plan_to_json(const RosterPlan& plan, const Words& tokens) {
  json::array added;
  course::CsvFile merge{.rows = {course::CsvRow{"student", "name", "email", "token"}}};
  for (const auto& [user, email] : plan.added) {
    const std::string token = tokens.empty() ? "" : tokens.at(added.size());
    added.push_back(login_to_json(user, token));
    merge.rows.push_back(
        {course::csv_text(user.name), course::csv_text(user.full_name), course::csv_text(email), token});
  }
  json::array changes;
  for (const DetailChange& change : plan.changes)
    changes.push_back({{"student", change.student},
                       {"field", change.field},
                       {"before", change.before},
                       {"after", change.after}});
  return {{"added", std::move(added)},
          {"existing", plan.existing.size()},
          {"changes", std::move(changes)},
          {"absent", strings_to_json(plan.absent)},
          {"csv", course::csv_bytes(merge)},
          {"teams", strings_to_json(plan.teams)},
          {"warnings", strings_to_json(plan.warnings)}};
}

Response post_roster(const Call& call) {
  const bool is_preview = call.flag("preview");
  const course::RosterFile file =
      course::parse_roster_file(call.request.read_body(kMaxDocumentBytes), "the roster",
                                base::NamedEncoding(call.parameter("encoding")));
  const auto plan_for = [&](Connection& db) {
    return plan_import(db, file, call.course(db)->course, call.flag("regroup"));
  };
  if (is_preview) return json_response(plan_to_json(plan_for(*call.read()), {}));
  json::object answer;
  call.write([&](Connection& db) {
    const RosterPlan plan = plan_for(db);
    answer = plan_to_json(plan, apply_import(db, plan, call.user.name));
  });
  return json_response(answer);
}

}  // namespace

Routes people_routes() {
  return {{"GET", "/api/v1/me", Access::any_token, get_me},
          {"GET", "/api/v1/users", Access::staff, get_users},
          {"POST", "/api/v1/users", Access::instructors, post_user},
          {"POST", "/api/v1/users/{name}/tokens", Access::instructors, post_token},
          {"DELETE", "/api/v1/users/{name}/tokens", Access::instructors, delete_tokens},
          {"DELETE", "/api/v1/users/{name}", Access::instructors, delete_person},
          {"POST", "/api/v1/roster", Access::instructors, post_roster}};
}

}  // namespace judge::server
