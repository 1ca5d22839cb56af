// Who may do what. A token is 192 random bits, so a plain hash of it is enough to store.
#pragma once

#include "judge/base/clock.hpp"
#include "judge/server/store/sqlite.hpp"

namespace judge::server {

enum class Role { student, instructor, worker };

std::string_view role_name(Role role);
Role parse_role(std::string_view name);  // throws UserError

struct User {
  std::string name;
  Role role = Role::student;
  std::string full_name;
  std::string section;
  std::string team;     // the roster's; its members are partners
  std::string aliases;  // what else a course file may call them, one a line
  base::Millis created_at = 0;
  std::int64_t tokens = 0;
  std::int64_t revision = 0;  // changes with any of their submissions
  std::int64_t uploaded = 0;  // bytes, in all
};

// False if the name is taken. Throws UserError if it cannot be a name.
bool add_user(Connection& db, const User& user);
void describe_user(Connection& db, const User& user);  // sets what a roster says of them

std::optional<User> find_user(Connection& db, std::string_view name);
std::optional<User> user_of_token(Connection& db, std::string_view token);

// By name, starting after that one. A negative limit is none.
std::vector<User> list_users(Connection& db, std::string_view after = {}, int limit = -1);

std::int64_t count_users(Connection& db);  // none is ever removed

// Revokes the user's other tokens. The new one is known only to the caller.
std::string issue_token(Connection& db, std::string_view name);
void revoke_tokens(Connection& db, std::string_view name);

}  // namespace judge::server
