#include "judge/cli/server_commands.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/escape.hpp"
#include "judge/base/print_error.hpp"
#include "judge/base/words.hpp"
#include "judge/server/client/login.hpp"

namespace judge::cli {

Option data_option(std::string& folder) {
  return {"--data", "DIR", "The daemon's data folder", &folder, true};
}

std::vector<Option> login_options(server::Login& login) {
  return {
      {"--server", "URL", "The daemon's address; else $JUDGE_SERVER, or the one remembered", &login.server},
      {"--token", "TOKEN", "Your token; else $JUDGE_TOKEN, or the one remembered", &login.token}};
}

std::vector<Option> worker_options(server::WorkerSettings& settings) {
  return {{"-j,--jobs", "N", "Programs to run at once (default: one a core)", &settings.jobs},
          {"--sandbox",
           "TIER",
           "The sandbox tier (default: the best that works)",
           &settings.sandbox,
           false,
           {"namespaces", "landlock"}},
          {"--drain", "SECONDS", "How long running jobs may go on after SIGTERM (default: 60)",
           &settings.drain_seconds}};
}

void check_worker_settings(const server::WorkerSettings& settings) {
  require_at_least("--jobs", settings.jobs, 0);
  require_at_least("--drain", settings.drain_seconds, 0);
}

std::vector<Option> operator+(std::vector<Option> first, const std::vector<Option>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

void require_at_least(std::string_view option, int value, int least) {
  if (value < least) throw base::UserError(fmt::format("{} must be {} or more", option, least));
}

server::Login sign_in(const server::Login& given, std::string_view role) {
  server::Login login = server::complete_login(given);
  if (given.server.empty() && given.token.empty()) return login;
  if (login.server.starts_with("http://") && !server::is_loopback_url(login.server)) {
    base::print_error("judge: {} is not https, so others on the network can read your token\n", login.server);
  }
  const json::value me = server::Client(login).ask("GET", "/me");
  if (!role.empty() && me.at("role").as_string() != role) return login;
  try {
    server::remember_login(login);
  } catch (const base::HostError& error) {
    base::print_error("judge: the login is not remembered: {}\n", error.what());
  }
  return login;
}

void print_table(const std::vector<std::vector<std::string>>& rows) {
  const auto shown = [](const std::string& cell) {
    return base::replace_all(base::printable(cell), "\n", " ");
  };
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], shown(row[i]).size());
  }
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) line += fmt::format("{:{}}  ", shown(row[i]), widths[i]);
    fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
  }
}

}  // namespace judge::cli
