// A similarity report for a program, a terminal or a browser.
#pragma once

#include <string>

#include "judge/base/json.hpp"
#include "judge/course/similarity/similarity.hpp"

namespace judge::report {

// {"schema", "compared", "pairs": [{"a", "b", "similarity", "lead", "matches"}], "pairs_omitted", "skipped"}
json::object to_json(const course::SimilarityReport& report);

// The best leads, and what was skipped.
std::string to_text(const course::SimilarityReport& report);

// A whole page without scripts: every lead, and the best of them side by side with their matches marked.
// The report must be of this cohort.
std::string to_html(const course::SimilarityReport& report, const course::Cohort& cohort);

}  // namespace judge::report
