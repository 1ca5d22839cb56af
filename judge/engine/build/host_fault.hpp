// Tells a failure that the machine may have caused from a program's own.
#pragma once

#include <string>

#include "sandbox/outcome.hpp"

namespace judge::engine {

// For a run that failed, throws HostError if the machine did something that may be the cause. `who` starts
// the message: "the compiler". `may_have_overflowed` tells of a full stack, where no signal of the run's
// shows it.
void rule_out_host_fault(const std::string& who, const sandbox::Outcome& outcome,
                         const sandbox::Limits& limits, bool may_have_overflowed = false);

// The host's limits, as far as they could change a result under this memory limit.
std::string host_limits_fingerprint(std::uint64_t memory);

// Whether it ended as a runtime does that is asked to stop, such as Java with status 143. The program may as
// well have chosen to end so.
bool ended_as_if_told_to(const sandbox::Outcome& outcome);

}  // namespace judge::engine
