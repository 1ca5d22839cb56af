// Which daemon to call, and as whom: from the options, else $JUDGE_SERVER and $JUDGE_TOKEN, else what was
// remembered in $XDG_CONFIG_HOME/judge/login.json.
#pragma once

#include "judge/server/client/client.hpp"

namespace judge::server {

// A remembered token goes only to the server that it was remembered for. The address may be a whole sign-in
// link, with its token. Throws UserError if either is missing.
Login complete_login(Login given);

// For its owner's eyes only.
void remember_login(const Login& login);

}  // namespace judge::server
