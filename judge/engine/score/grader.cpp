#include "judge/engine/score/grader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/engine/trial/validator.hpp"
#include "judge/model/error.hpp"

namespace judge::engine {
namespace {

// The format's graders know only AC, WA, RTE and TLE.
model::Verdict for_grader(model::Verdict verdict) {
  using enum model::Verdict;
  return verdict == MLE ? RTE : verdict == OLE ? WA : verdict;
}

// A grader that passes a member's verdict on means the member's own, so that its test is the one explained.
model::Verdict from_grader(model::Verdict verdict, const std::vector<Subscore>& grades) {
  const auto member = std::ranges::find_if(
      grades, [&](const Subscore& grade) { return for_grader(grade.verdict) == verdict; });
  return member != grades.end() ? member->verdict : verdict;
}

}  // namespace

Subscore run_grader(Resources& resources, const model::Pack& pack, const std::vector<Subscore>& grades,
                    const Words& flags) {
  std::string lines;
  for (const Subscore& grade : grades)
    lines += fmt::format("{} {}\n", model::verdict_code(for_grader(grade.verdict)), grade.score);
  const base::TempDir temp;
  base::write_file(temp.path() / "grades", lines);
  sandbox::Job job = pack_program_job(pack, resources.build_pack_program(pack, pack.grader), flags);
  job.inputs.push_back({"stdin", temp.path() / "grades", sandbox::Input::Placement::piped});
  job.limits.output = pack.limits.validation_output;
  std::string printed;
  const sandbox::Outcome outcome =
      Lease(resources.slots()).run(job, [&](std::string_view piece) { printed += piece; });

  const Words words = base::words_of(printed);
  const auto verdict = words.size() == 2 ? model::parse_verdict(words[0]) : std::nullopt;
  const auto score = verdict ? base::parse_number(words[1]) : std::nullopt;
  const bool usable = score && std::isfinite(*score) && verdict != model::Verdict::JE &&
                      verdict != model::Verdict::CE && verdict != model::Verdict::RV;
  if (outcome.exited_with(0) && usable) return {from_grader(*verdict, grades), *score};
  throw model::PackError(fmt::format(
      "{}: the grader {} and printed {}; it must print a verdict and a score, such as \"AC 20\". {}",
      pack.grader.string(), describe_ending(outcome, job.limits), base::quote(printed), outcome.error_text));
}

}  // namespace judge::engine
