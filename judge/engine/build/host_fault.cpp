#include "judge/engine/build/host_fault.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

#include "judge/base/error.hpp"
#include "judge/base/words.hpp"
#include "sandbox/host_limits.hpp"

namespace judge::engine {
namespace {

int signal_of(const sandbox::Outcome& outcome) {
  const auto* signaled = std::get_if<sandbox::Signaled>(&outcome.ending);
  return signaled != nullptr ? signaled->number : 0;
}

std::string under_limit(std::string_view what, std::string_view option, const std::string& value) {
  return fmt::format("failed under this machine's limit on {} (ulimit {}) of {}; raise that limit", what,
                     option, value);
}

std::string fault_of_ulimit(const sandbox::Outcome& outcome, const sandbox::Limits& limits,
                            const sandbox::HostLimits& host, bool may_have_overflowed) {
  const auto says = [&](const char* words) { return outcome.error_text.find(words) != std::string::npos; };
  const sandbox::Limits usual;
  // Global arrays and the stack are mapped without a call that the sandbox could see.
  const bool segfault = signal_of(outcome) == SIGSEGV && !outcome.breach;
  if (outcome.host.address_space || (segfault && host.address_space / 2 < limits.memory))
    return under_limit("address space", "-v or -d", base::format_bytes(host.address_space));
  if (host.stack < limits.memory && (segfault || may_have_overflowed))
    return under_limit("the stack", "-Hs", base::format_bytes(host.stack));
  const bool too_large = signal_of(outcome) == SIGXFSZ || says("File size limit") || says("File too large") ||
                         outcome.usage.scratch >= host.file_size;
  if (host.file_size < limits.scratch && too_large)
    return under_limit("the size of a file", "-f", base::format_bytes(host.file_size));
  if (host.open_files < (says("Too many open files") ? limits.open_files : usual.open_files))
    return under_limit("open files", "-n", std::to_string(host.open_files));
  return {};
}

// What the machine did, as the end of a sentence about the program, or nothing.
std::string host_fault(const sandbox::Outcome& outcome, const sandbox::Limits& limits,
                       bool may_have_overflowed) {
  const sandbox::HostLimits host = sandbox::host_limits();
  if (outcome.host.killed && !outcome.breach) {
    if (Seconds(host.cpu_seconds) <= outcome.usage.cpu + Seconds(0.5))
      return under_limit("CPU time", "-t", fmt::format("{} s", host.cpu_seconds));
    return fmt::format("was killed from outside by SIG{}, as happens when the machine runs out of memory",
                       ::sigabbrev_np(signal_of(outcome)));
  }
  if (outcome.host.disk)
    return "failed while the disk of the temporary folder (TMPDIR) was full; make room there";
  if (outcome.refused.allocation > 0 && outcome.refused.allocation <= limits.memory) {
    return fmt::format("was refused {} by this machine, though its limit is {}",
                       base::format_bytes(outcome.refused.allocation), base::format_bytes(limits.memory));
  }
  return fault_of_ulimit(outcome, limits, host, may_have_overflowed);
}

}  // namespace

void rule_out_host_fault(const std::string& who, const sandbox::Outcome& outcome,
                         const sandbox::Limits& limits, bool may_have_overflowed) {
  if (const std::string fault = host_fault(outcome, limits, may_have_overflowed); !fault.empty())
    throw base::HostError(who + " " + fault);
}

bool ended_as_if_told_to(const sandbox::Outcome& outcome) {
  return !outcome.breach &&
         std::ranges::any_of(std::array{SIGHUP, SIGINT, SIGKILL, SIGTERM}, [&](int number) {
           return signal_of(outcome) == number || outcome.exited_with(128 + number);
         });
}

std::string host_limits_fingerprint(std::uint64_t memory) {
  constexpr std::uint64_t kPlentyOfFiles = 1024;
  const sandbox::HostLimits host = sandbox::host_limits();
  return fmt::format("{} {} {} {} {} {}", host.address_space, std::min(host.stack, memory), host.file_size,
                     host.cpu_seconds, std::min(host.open_files, kPlentyOfFiles),
                     std::min(host.tasks, sandbox::kFewHostTasks));
}

}  // namespace judge::engine
