// What `judge doctor` finds out about this machine.
#pragma once

#include "judge/engine/engine.hpp"
#include "judge/engine/resources.hpp"

namespace judge::tools {

struct Diagnosis {
  std::string name;
  bool ok = true;
  std::string detail;  // includes the fix, if not ok
};

// Each sandbox tier, and whether it works here.
std::vector<Diagnosis> diagnose_tiers();

// What the tier in use protects, and what the host's settings weaken.
std::vector<Diagnosis> diagnose_protections(engine::Resources& resources);

// Builds and runs each language's hello-world.
std::vector<Diagnosis> diagnose_languages(engine::Engine& engine);

}  // namespace judge::tools
