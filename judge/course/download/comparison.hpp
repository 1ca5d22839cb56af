// Turns downloads and class folders into cohorts for the similarity check. These functions throw
// UserError for a wrong path.
#pragma once

#include "judge/base/aliases.hpp"
#include "judge/course/download/plan.hpp"
#include "judge/course/similarity/similarity.hpp"
#include "judge/model/language/language.hpp"

namespace judge::course {

// What a class is compared with, as paths.
struct References {
  Words starters;  // code that everyone was given
  Words earlier;   // earlier years' classes
};

// For `judge similar`: one work for each student's entry, named by its path. Each of `partners` is "A,B".
Cohort read_cohort(const fs::path& path, const Words& partners, const References& references,
                   const base::NamedEncoding& encoding, const model::Languages& languages);

// For `judge grade`: the references and the packs' starter code. They are read before grading, so that a
// wrong path is reported at once.
Cohort read_references(const Plan& plan, const References& references, const base::NamedEncoding& encoding,
                       const model::Languages& languages);

// Adds the planned class to the cohort, compares it, and notes the closest pairs in plan.sheet.
SimilarityReport compare_class(Plan& plan, Cohort& cohort, const model::Languages& languages);

}  // namespace judge::course
