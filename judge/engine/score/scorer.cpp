#include "judge/engine/score/scorer.hpp"

#include <fmt/format.h>

#include <cmath>

#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/model/error.hpp"

namespace judge::engine {

std::unique_ptr<Scorer> scorer_for(const model::Pack& pack, CustomGrader grader) {
  switch (pack.scoring.rules) {
    case model::Scoring::Rules::legacy: return legacy_scorer(std::move(grader));
    case model::Scoring::Rules::v2025_09: return v2025_scorer(pack);
  }
  throw std::logic_error("there is no scorer for these rules");
}

double written_number(const std::string& text, double least, double most) {
  const auto number = base::parse_number(text);
  if (number && std::isfinite(*number) && *number >= least && *number <= most) return *number;
  throw model::PackError(fmt::format("wrote {}, which is no valid score", base::quote(text)));
}

void require_written_score(const ScoreFiles& files) {
  if (files.accepted && files.required)
    throw model::PackError("wrote no score.txt, which `validation: custom score` requires");
}

}  // namespace judge::engine
