// The options that every command which judges has in common.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "judge/cli/command.hpp"
#include "judge/engine/engine.hpp"

namespace judge::cli {

struct EngineFlags {
  int jobs = 0;
  std::string sandbox;
  bool no_cache = false;

  // The command's own options, then these.
  std::vector<Option> after(std::vector<Option> options) {
    options.insert(options.end(),
                   {{"-j,--jobs", "N", "Run this many things at once (default: one a core)", &jobs},
                    {"--sandbox",
                     "TIER",
                     "Insist on this tier (default: the best that works)",
                     &sandbox,
                     false,
                     {"namespaces", "landlock"}},
                    {"--no-cache", "", "Use and keep no earlier build or result", &no_cache}});
    return options;
  }

  engine::EngineOptions with(std::stop_token stop) const {
    return {.jobs = jobs, .sandbox = sandbox, .use_cache = !no_cache, .stop = std::move(stop)};
  }
};

}  // namespace judge::cli
