// `judge user` and `judge backup`, which work on the data folder itself, whether or not the daemon runs.
#include <fmt/format.h>

#include "judge/base/escape.hpp"
#include "judge/base/print_error.hpp"
#include "judge/base/words.hpp"
#include "judge/cli/server_commands.hpp"
#include "judge/server/store/database.hpp"
#include "judge/server/store/users.hpp"

namespace judge::server {
namespace {

struct DataSettings {
  std::string data;
  std::string name;
  std::string role;
};

int add_local_user(const DataSettings& settings) {
  std::string token;
  if (!fs::exists(settings.data))
    print_error("judge: starting a new data folder, {}\n", printable(settings.data));
  Database(settings.data, Database::IfAbsent::create).write([&](Connection& db) {
    if (!add_user(db, {settings.name, parse_role(settings.role)})) {
      throw UserError(fmt::format("there is a user {} already; `judge user token` gives them a new token",
                                  quote(settings.name)));
    }
    token = issue_token(db, settings.name);
  });
  fmt::print("{}\n", token);
  return 0;
}

void change_user(const DataSettings& settings, const std::function<void(Connection&)>& change) {
  Database(settings.data, Database::IfAbsent::refuse).write([&](Connection& db) {
    if (!find_user(db, settings.name)) {
      throw UserError(fmt::format("there is no user {}; `judge user list` shows them", quote(settings.name)));
    }
    change(db);
  });
}

int renew_local_token(const DataSettings& settings) {
  std::string token;
  change_user(settings, [&](Connection& db) { token = issue_token(db, settings.name); });
  fmt::print("{}\n", token);
  return 0;
}

int revoke_local_tokens(const DataSettings& settings) {
  change_user(settings, [&](Connection& db) { revoke_tokens(db, settings.name); });
  return 0;
}

int list_local_users(const DataSettings& settings) {
  Database database(settings.data, Database::IfAbsent::refuse);
  std::vector<std::vector<std::string>> rows{{"name", "role", "token", "full name"}};
  for (const User& user : list_users(*database.read())) {
    rows.push_back({user.name, std::string(role_name(user.role)), user.tokens > 0 ? "valid" : "revoked",
                    user.full_name});
  }
  print_table(rows);
  return 0;
}

}  // namespace

Command user_command() {
  const auto own = std::make_shared<DataSettings>();
  const auto action = [own](int (*work)(const DataSettings&)) { return [own, work] { return work(*own); }; };
  const Option data = data_option(own->data);
  const Option name{"NAME", "", "The user's name", &own->name, true};
  const Option role{"--role",   "ROLE", "What they may do",
                    &own->role, true,   {"student", "instructor", "worker"}};
  return {
      .name = kUser.name,
      .summary = kUser.text,
      .footer = "Example: judge user add student01 --role student --data course-data",
      .subcommands = {
          {"add", "Add a user, and print their token", "", {name, role, data}, action(add_local_user)},
          {"token", "Print a new token, and revoke the old one", "", {name, data}, action(renew_local_token)},
          {"revoke",
           "Revoke a user's token; their work stays",
           "",
           {name, data},
           action(revoke_local_tokens)},
          {"list", "List the users", "", {data}, action(list_local_users)}}};
}

Command backup_command() {
  const auto own = std::make_shared<DataSettings>();
  return {.name = kBackup.name,
          .summary = kBackup.text,
          .footer = "Example: judge backup backups/monday --data course-data\nTo restore, serve the copy.",
          .options = {{"FOLDER", "", "A new folder for the copy", &own->name, true}, data_option(own->data)},
          .action = [own] {
            Database(own->data, Database::IfAbsent::refuse).back_up(own->name);
            return 0;
          }};
}

}  // namespace judge::server
