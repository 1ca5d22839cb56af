// Tells a failure that the machine may have caused from a program's own.
#pragma once

#include <string>

#include "sandbox/host_limits.hpp"
#include "sandbox/outcome.hpp"

namespace judge::engine {

// For a run that failed: what the machine did that may be the cause, as the end of a sentence about the
// program. Empty if it did nothing.
std::string host_fault(const sandbox::Outcome& outcome, const sandbox::Limits& limits,
                       const sandbox::HostLimits& host);

// Throws HostError if there is such a fault. `who` starts the message: "the compiler".
void rule_out_host_fault(const std::string& who, const sandbox::Outcome& outcome,
                         const sandbox::Limits& limits);

// Whether it ended as a runtime does that is asked to stop, such as Java with status 143. The program may as
// well have chosen to end so.
bool ended_as_if_told_to(const sandbox::Outcome& outcome);

// Whether its stderr holds a runtime's words for a stack overflow.
bool reports_stack_overflow(const sandbox::Outcome& outcome);

}  // namespace judge::engine
