// `judge init --server`: starts a submission from a daemon's handout.
#include <fmt/format.h>

#include "judge/base/archive.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/json.hpp"
#include "judge/base/url.hpp"
#include "judge/cli/init_options.hpp"
#include "judge/cli/server_commands.hpp"
#include "judge/server/client/packing.hpp"

namespace judge::cli {
namespace {

constexpr std::size_t kMaxHandoutBytes = 512 << 20;

int fetch_handout(const tools::StarterRequest& request, const server::Login& login) {
  server::Client client(sign_in(login));
  const std::string problem = "/problems/" + base::percent_encode(request.problem);
  const std::string query = base::query_string({{"language", request.language}});
  const json::value starter = client.ask("GET", problem + "/starter" + query);
  const Files files = base::read_archive(client.send("GET", problem + "/handout" + query), "The handout",
                                         {kMaxHandoutBytes, 100'000});
  const fs::path folder = request.folder.empty() ? request.problem : request.folder;
  const model::Languages languages;
  tools::write_first_files(folder, files, languages,
                           languages.named(base::Fields(starter, client.server()).required_text("language")));
  bool can_run = false;
  for (const auto& [name, bytes] : files) {
    can_run = can_run || name.starts_with(server::kHandoutFolder);
    if (!name.starts_with(server::kHandoutFolder))
      fmt::print("wrote {}\n", base::printable((folder / name).string()));
  }
  const std::string word = base::printable(base::shell_word(folder.string()));
  if (can_run) {
    fmt::print("Try your code on the samples with: judge run {}\n", word);
  } else {
    fmt::print("This handout cannot judge by itself; practise on the problem's page.\n");
  }
  fmt::print("Hand it in with: judge submit {}\n", word);
  return 0;
}

}  // namespace

Command handout_command() {
  const auto own = std::make_shared<std::pair<tools::StarterRequest, server::Login>>();
  return init_command_with(own->first, own->second.server, own->second.token,
                           [own] { return fetch_handout(own->first, own->second); });
}

}  // namespace judge::cli
