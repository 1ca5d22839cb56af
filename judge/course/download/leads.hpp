// The similarity check of a class. It needs everyone's source text at once, and holds nothing else of theirs.
#pragma once

#include <string>
#include <vector>

#include "judge/course/download/plan.hpp"
#include "judge/course/similarity/similarity.hpp"

namespace judge {

// What the class is compared with: the packs' templates, other starter code, and earlier years' downloads.
// Throws UserError.
similarity::Cohort read_precedents(const Plan& plan, const std::vector<std::string>& starters,
                                   const std::vector<std::string>& earlier, const Languages& languages);

// Adds the class to the cohort, notes the closest pairs in plan.sheet, and leaves the page in `work`.
void find_leads(Plan& plan, similarity::Cohort cohort, const Languages& languages, const fs::path& work);

}  // namespace judge
