#include <fmt/format.h>

#include <memory>

#include "judge/base/escape.hpp"
#include "judge/base/print_error.hpp"
#include "judge/base/words.hpp"
#include "judge/cli/commands.hpp"
#include "judge/model/error.hpp"
#include "judge/model/pack/catalog.hpp"
#include "judge/model/pack/pack.hpp"

namespace judge::cli {
namespace {

// One broken pack does not hide the others.
int list_problems(bool as_json) {
  int status = 0;
  json::array listed;
  for (const model::CatalogEntry& entry : model::catalog()) {
    try {
      const model::Pack pack = model::load_pack(entry.path);
      listed.push_back({{"name", entry.name},
                        {"title", pack.title},
                        {"tests", pack.tests.size()},
                        {"languages", json::array(pack.languages.begin(), pack.languages.end())},
                        {"path", pack.root.string()}});
      const std::string takes = !pack.claims.empty()     ? base::join(pack.claims, ", ")
                                : pack.languages.empty() ? "any language"
                                                         : base::join(pack.languages, ", ");
      if (!as_json)
        fmt::print("{:<12} {} ({}; {})\n", base::printable(entry.name), base::printable(pack.title),
                   base::printable(takes), base::counted(pack.tests.size(), "test"));
    } catch (const model::PackError& error) {
      base::print_error("judge: {}\n", base::printable(error.what()));
      status = 3;
    }
  }
  if (as_json) fmt::print("{}\n", base::to_json_text({{"schema", 1}, {"problems", listed}}));
  return status;
}

}  // namespace

Command problems_command() {
  const auto as_json = std::make_shared<bool>();
  return {.name = "problems",
          .summary = "List the problems that can be named",
          .footer =
              "These are the packs in each folder of $JUDGE_PROBLEMS, and the bundled ones.\n"
              "To start on one: judge init mouse --language python submission/",
          .options = {{"--json", "", "Print the list as JSON", as_json.get()}},
          .action = [as_json] { return list_problems(*as_json); }};
}

}  // namespace judge::cli
