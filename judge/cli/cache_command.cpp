#include <fmt/format.h>

#include <cmath>
#include <memory>

#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/json.hpp"
#include "judge/base/places.hpp"
#include "judge/base/words.hpp"
#include "judge/cli/commands.hpp"
#include "judge/engine/cache/cache.hpp"

namespace judge::cli {
namespace {

struct CacheFlags {
  std::string limit;
  bool clear = false;
  bool json = false;
};

std::uint64_t parse_size(const std::string& text) {
  char* rest = nullptr;
  const double number = std::strtod(text.c_str(), &rest);
  const std::string unit = base::lower_case(base::trim(rest));
  int shift = 0;
  for (const std::string prefix : {"", "k", "m", "g", "t"}) {
    const bool named = unit == prefix || unit == prefix + "b" || unit == prefix + "ib";
    if (named && rest != text.c_str() && number >= 0 && std::ldexp(number, shift) < 1e18) {
      return static_cast<std::uint64_t>(std::ldexp(number, shift));
    }
    shift += 10;
  }
  throw base::UserError(fmt::format("--limit {} is not a size; write it as 500M or 2G", base::quote(text)));
}

int manage_cache(const CacheFlags& flags) {
  const engine::Cache cache(base::cache_folder());
  const bool changes = flags.clear || !flags.limit.empty();
  if (changes && !cache.writable()) throw base::HostError("cannot write in " + cache.root().string());
  if (!flags.limit.empty()) cache.set_limit(parse_size(flags.limit));
  if (changes) cache.trim(flags.clear ? 0 : cache.limit());

  std::uint64_t total = 0;
  json::object kinds;
  std::string table;
  for (const auto& [kind, usage] : cache.usage()) {
    total += usage.bytes;
    kinds[kind] = {{"entries", usage.entries}, {"bytes", usage.bytes}};
    table += fmt::format("  {:<12} {:>7} {:>11}\n", kind, usage.entries, base::format_bytes(usage.bytes));
  }
  if (flags.json) {
    fmt::print("{}\n", base::to_json_text({{"schema", 1},
                                           {"path", cache.root().string()},
                                           {"bytes", total},
                                           {"limit", cache.limit()},
                                           {"kinds", kinds}}));
  } else {
    fmt::print("{}: {} of at most {}\n{}", base::printable(cache.root().string()), base::format_bytes(total),
               base::format_bytes(cache.limit()), base::printable(table));
  }
  return 0;
}

}  // namespace

Command cache_command() {
  const auto flags = std::make_shared<CacheFlags>();
  return {
      .name = "cache",
      .summary = "Show, bound or clear the cache of builds and results",
      .footer =
          "The cache is in $XDG_CACHE_HOME/judge. Past its limit, what was used least recently goes first.",
      .options = {{"--limit,--max-size", "SIZE", "Keep it below this size from now on: 500M, 2G",
                   &flags->limit},
                  {"--clear", "", "Empty it", &flags->clear},
                  {"--json", "", "Print the figures as JSON", &flags->json}},
      .action = [flags] { return manage_cache(*flags); }};
}

}  // namespace judge::cli
