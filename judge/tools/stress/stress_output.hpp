// What `judge stress` found, for a terminal and as JSON.
#pragma once

#include <boost/json/object.hpp>

#include "judge/report/style.hpp"
#include "judge/tools/stress/stress.hpp"

namespace judge::tools {

// Where the case was saved, and how to see the failure again.
struct Repetition {
  std::string file;    // empty if it could not be saved
  std::string run;     // the command that judges on that file
  std::string stress;  // the command that finds it again
};

std::string stress_text(const StressReport& report, const Repetition& repetition, const report::Style& style);
json::object stress_json(const StressReport& report, const Repetition& repetition);

}  // namespace judge::tools
