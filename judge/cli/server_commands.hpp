// The commands of judge-server, and what several of them share.
#pragma once

#include "judge/cli/command.hpp"
#include "judge/server/client/client.hpp"
#include "judge/server/work/worker_pool.hpp"

namespace judge::cli {

Command serve_command();
Command worker_command();
Command user_command();
Command backup_command();
Command submit_command();
Command handout_command();
Command admin_command();

Option data_option(std::string& folder);
std::vector<Option> login_options(server::Login& login);

std::vector<Option> worker_options(server::WorkerSettings& settings);
void check_worker_settings(const server::WorkerSettings& settings);  // throws UserError

std::vector<Option> operator+(std::vector<Option> first, const std::vector<Option>& second);

// Throws UserError.
void require_at_least(std::string_view option, int value, int least);

// Completes the login. A login given in the options is remembered once the daemon has accepted it, but only
// if `role` is empty or is that user's role.
server::Login sign_in(const server::Login& given, std::string_view role = {});

// Prints the rows in aligned columns. Users' text in them is made safe for a terminal.
void print_table(const std::vector<std::vector<std::string>>& rows);

}  // namespace judge::cli
