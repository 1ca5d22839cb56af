// Builds a pack's test data from its generators.yaml. Every test is made and checked before data/ is touched,
// so a failure leaves the pack as it was.
#pragma once

#include <boost/json/object.hpp>

#include "judge/engine/engine.hpp"
#include "judge/tools/generate/data_update.hpp"

namespace judge::tools {

struct Generation {
  std::string problem;
  DataChanges changes;
  Words warnings;
};

// `on_stage` is told what is being done, from any thread but one at a time. Throws PackError with the line
// and the fix, and UserError if the pack is not one that data can be written into.
Generation generate_data(engine::Engine& engine, const model::Pack& pack,
                         const std::function<void(const std::string&)>& on_stage = {});

json::object to_json(const Generation& generation);

// For a terminal.
std::string summary_of(const Generation& generation);

}  // namespace judge::tools
