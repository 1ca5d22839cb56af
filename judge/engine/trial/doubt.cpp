#include "judge/engine/trial/doubt.hpp"

#include "judge/engine/build/host_fault.hpp"

namespace judge::engine {

bool may_have_been_killed(const sandbox::Outcome& outcome) {
  return ended_as_if_told_to(outcome) || (outcome.usage.had_children && !outcome.breach);
}

Doubt doubt_about(const Evidence& evidence, model::Verdict verdict, const sandbox::Limits& limits) {
  const sandbox::Outcome& outcome = evidence.outcome;
  const sandbox::Usage& used = outcome.usage;
  if (verdict == model::Verdict::TLE) {
    const bool came_close = outcome.breach == sandbox::Limit::cpu &&
                            (used.cpu <= limits.cpu + limits.cpu_grace || evidence.earned);
    if (came_close || used.waited + used.held_up > limits.wall * kKeptWaiting) return Doubt::time_out;
  }
  return verdict != model::Verdict::AC && may_have_been_killed(outcome) ? Doubt::ending : Doubt::none;
}

}  // namespace judge::engine
