// The parts of `judge admin` that read the course's submissions.
#pragma once

#include "judge/cli/server_commands.hpp"

namespace judge::server {

struct AdminSettings {
  Login login;
  std::string subject;  // the positional argument
  std::string name;
  std::string user;
  std::string verdict;
  Strings contest;
  int limit = 50;
  bool apply = false;
};

int show_scoreboard(const AdminSettings& settings, Client& client);
int show_submissions(const AdminSettings& settings, Client& client);
int show_submission(const AdminSettings& settings, Client& client);
int show_similar(const AdminSettings& settings, Client& client);
int preview_rejudge(const AdminSettings& settings, Client& client);
int confirm_rejudge(const AdminSettings& settings, Client& client);
int drop_rejudge(const AdminSettings& settings, Client& client);

// A JSON value as a person would write it, safe on a terminal.
std::string plain(const json::value& value);

// A table with a column for each of these fields. "a/user" is the field `user` of the field `a`.
void print_items(const json::array& items, const std::vector<std::string>& fields);

}  // namespace judge::server
