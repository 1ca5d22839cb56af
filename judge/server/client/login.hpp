// Which daemon to call, and as whom: from the options, else $JUDGE_SERVER and $JUDGE_TOKEN, else what was
// remembered in $XDG_CONFIG_HOME/judge/login.json.
#pragma once

#include "judge/server/client/client.hpp"

namespace judge::server {

// Fills in what `given` lacks. A remembered token is used only for the server that it was
// remembered for. The address may be a whole sign-in link, with its token. Throws UserError if the
// server or the token is missing.
Login complete_login(Login given);

// Saves the login in a file that only its owner can read.
void remember_login(const Login& login);

}  // namespace judge::server
