#include "judge/server/client/login.hpp"

#include <sys/stat.h>

#include <algorithm>

#include "judge/base/files.hpp"
#include "judge/base/places.hpp"
#include "judge/base/words.hpp"

namespace judge::server {
namespace {

fs::path login_file() { return base::config_folder() / "login.json"; }

Login remembered_login() {
  if (!fs::exists(login_file())) return {};
  const json::value stored = base::parse_json(base::read_user_file(login_file()), login_file().string());
  const base::Fields fields(stored, login_file().string());
  return {fields.text("server"), fields.text("token")};
}

std::string normal_server(std::string url) {
  url = base::trim(url.substr(0, url.find('#')));
  while (url.ends_with('/')) url.pop_back();
  if (url.empty() || url.find("://") != std::string::npos) return url;
  return (is_loopback_url("http://" + url) ? "http://" : "https://") + url;
}

}  // namespace

Login complete_login(Login given) {
  if (given.server.empty()) given.server = base::environment_variable("JUDGE_SERVER");
  constexpr std::string_view kLinkMark = "#token=";
  if (const std::size_t mark = given.server.find(kLinkMark);
      mark != std::string::npos && given.token.empty()) {
    given.token = given.server.substr(mark + kLinkMark.size());
  }
  if (given.token.empty()) given.token = base::environment_variable("JUDGE_TOKEN");
  Login login{normal_server(given.server), std::string(base::trim(given.token))};
  if (login.server.empty() || login.token.empty()) {
    const Login remembered = remembered_login();
    if (login.server.empty()) login.server = remembered.server;
    if (login.token.empty() && login.server == remembered.server) login.token = remembered.token;
  }
  if (login.server.empty() || login.token.empty()) {
    throw base::UserError(
        "give --server URL and --token TOKEN, which you get from your account's page or your instructor; "
        "they are then remembered");
  }
  if (!std::ranges::all_of(login.token, [](char letter) { return letter > ' ' && letter <= '~'; })) {
    throw base::UserError("the token holds a space or a strange character; copy it again");
  }
  return login;
}

void remember_login(const Login& login) {
  const mode_t before = ::umask(077);
  base::write_file(login_file(),
                   base::to_json_text({{"server", login.server}, {"token", login.token}}) + "\n");
  ::umask(before);
  fs::permissions(login_file(), fs::perms::owner_read | fs::perms::owner_write);
}

}  // namespace judge::server
