// Signing in through the provider, signing out, and the token that a user makes for `judge submit`.
#include <fmt/format.h>

#include <algorithm>

#include "judge/base/escape.hpp"
#include "judge/base/unicode.hpp"
#include "judge/base/words.hpp"
#include "judge/server/api/router.hpp"
#include "judge/server/log.hpp"

namespace judge::server {
namespace {

constexpr std::uint64_t kMaxSignInBytes = 16 << 10;

Provider& provider_of(const Call& call) {
  if (call.daemon.provider.is_set()) return call.daemon.provider;
  throw HttpError(409, "no_provider", "This server signs in by token only.");
}

// By a user's name or one of their roster keys, whole, in any letter case. Never by a full name, nor by a
// part of an address: someone outside the class may have the same.
User user_known_as(Connection& db, const std::string& identity) {
  const std::string sought = base::lower_case(base::composed(identity));
  const auto fits = [&](std::string_view key) { return base::lower_case(base::composed(key)) == sought; };
  std::vector<User> found = list_users(db);
  std::erase_if(found, [&](const User& user) {
    return user.role == Role::worker || user.name == kFirstInstructor || user.removed ||
           (!fits(user.name) && std::ranges::none_of(base::split(user.aliases, '\n'), fits));
  });
  if (found.size() != 1) {
    throw HttpError(403, "not_on_roster",
                    fmt::format("You signed in as {}, which {} in this course has. Tell your instructor.",
                                base::quote(identity), found.empty() ? "nobody" : "more than one person"));
  }
  if (found[0].locked)
    throw HttpError(403, "locked", "Your access to this course was revoked. Ask your instructor.");
  return found[0];
}

Response get_sign_in(const Call& call) {
  return json_response(json::object{{"provider", call.daemon.provider.is_set()}});
}

Response post_sign_in(const Call& call) {
  const SignInStart start = provider_of(call).start();
  return json_response({{"url", start.url}, {"state", start.state}, {"verifier", start.verifier}});
}

Response post_session(const Call& call) {
  Provider& provider = provider_of(call);
  const json::value body = base::parse_json(call.request.read_body(kMaxSignInBytes), kBody);
  const base::Fields fields(body, kBody);
  const std::string identity =
      provider.finish(fields.required_text("code"), fields.required_text("verifier"));
  User user;
  std::string token;
  call.write([&](Connection& db) {
    user = user_known_as(db, identity);
    token = start_session(db, user.name);
  });
  log_info("signed_in", {{"user", user.name}});
  return json_response(login_to_json(user, token), 201);
}

Response delete_session(const Call& call) {
  call.write([&](Connection& db) { end_session(db, bearer_token(call.request)); });
  return {204};
}

Response post_own_token(const Call& call) {
  std::string token;
  call.write([&](Connection& db) { token = issue_own_token(db, call.user.name); });
  return json_response(login_to_json(call.user, token), 201);
}

}  // namespace

Routes sign_in_routes() {
  return {{"GET", "/api/v1/sign-in", Access::anyone, get_sign_in},
          {"POST", "/api/v1/sign-in", Access::anyone, post_sign_in},
          {"POST", "/api/v1/session", Access::anyone, post_session},
          {"DELETE", "/api/v1/session", Access::people, delete_session},
          {"POST", "/api/v1/me/token", Access::people, post_own_token}};
}

}  // namespace judge::server
