// The commands of judge-server, and what several of them share.
#pragma once

#include "judge/cli/command.hpp"
#include "judge/cli/server_summaries.hpp"
#include "judge/engine/engine.hpp"
#include "judge/server/client/client.hpp"

namespace judge::server {

Command serve_command();
Command worker_command();
Command user_command();
Command backup_command();
Command submit_command();
Command admin_command();

Option data_option(std::string& folder);
std::vector<Option> login_options(Login& login);

// For those who judge.
struct CrewSettings {
  int jobs = 0;
  std::string sandbox;
  int drain_seconds = 60;
};
std::vector<Option> crew_options(CrewSettings& settings);
EngineOptions engine_options(const CrewSettings& settings, const fs::path& hidden, std::stop_token abandon);

// The tier that the engine uses. Throws if it has none, so that this shows at the start and not as a JE each.
std::string prove_sandbox(Engine& engine);

std::vector<Option> operator+(std::vector<Option> first, const std::vector<Option>& second);

// Throws UserError.
void require_at_least(std::string_view option, int value, int least);

// Completes the login. One that was given in the options is remembered, once the daemon has accepted it, and
// if `role` is empty or its own.
Login sign_in(const Login& given, std::string_view role = {});

// In columns. Users' text in it is made safe for a terminal.
void print_table(const std::vector<std::vector<std::string>>& rows);

}  // namespace judge::server
