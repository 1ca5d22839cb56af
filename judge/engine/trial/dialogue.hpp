// Carries a dialogue between a running submission and its oracle, built in or the pack's own, until there is
// evidence enough for a verdict. One thread and one poll loop; no write ever blocks, and every buffer is
// bounded.
#pragma once

#include <functional>

#include "judge/engine/trial/transcript.hpp"
#include "judge/engine/trial/verdict.hpp"
#include "sandbox/process.hpp"

namespace judge::engine {

struct DialogueContext {
  sandbox::Process& submission;
  Transcript& transcript;
  std::function<void()> each_tick;  // may throw, to give up
};

// `oracle_time` is the CPU time that the oracle may take.
Evidence talk_to_oracle(const DialogueContext& context, oracles::Oracle& oracle,
                        sandbox::Duration oracle_time);

// Leaves the ruling to the caller, who reads the interactor's outcome and files. An interactor that has not
// ended when this returns was not needed: the submission's own end settles the verdict.
Evidence talk_to_interactor(const DialogueContext& context, sandbox::Process& interactor);

}  // namespace judge::engine
