#include "sandbox/launcher/call_handler.hpp"

#include <linux/seccomp.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>

#include <algorithm>
#include <cerrno>

#include "sandbox/host_limits.hpp"
#include "sandbox/launcher/access_as_nobody.hpp"
#include "sandbox/launcher/file_calls.hpp"
#include "sandbox/launcher/proc_reader.hpp"
#include "sandbox/launcher/spawn.hpp"

namespace sandbox {
namespace {

// Whether the kernel will refuse the program's mapping, found by trying the same mapping in this process.
bool is_refused(const seccomp_data& call) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | (static_cast<int>(call.args[3]) & MAP_NORESERVE);
  void* trial = ::mmap(nullptr, call.args[1], static_cast<int>(call.args[2]), flags, -1, 0);
  if (trial != MAP_FAILED) ::munmap(trial, call.args[1]);
  return trial == MAP_FAILED;
}

// Whether the kernel would refuse the mapping under any ulimit, as being more than the machine could ever
// back.
bool exceeds_machine(const seccomp_data& call) {
  struct sysinfo machine{};
  ::sysinfo(&machine);
  return call.nr == SYS_mmap && (call.args[2] & PROT_WRITE) != 0 && (call.args[3] & MAP_NORESERVE) == 0 &&
         call.args[1] / machine.mem_unit > machine.totalram + machine.totalswap;
}

void note_mapping(CallHandler& handler, const seccomp_notif& request) {
  const seccomp_data& call = request.data;
  const std::uint64_t most = host_limits().address_space;
  const std::uint64_t more =
      call.nr == SYS_mmap ? call.args[1] : call.args[2] - std::min(call.args[1], call.args[2]);
  if (most != kNoHostLimit && !exceeds_machine(call) &&
      (more > most ||
       address_space_of(handler.workspace.proc.get(), static_cast<int>(request.pid)) > most - more)) {
    handler.outcome.host.address_space = true;
  } else if (call.nr == SYS_mmap && more >= kHugeMapping && is_refused(call)) {
    handler.outcome.refused.allocation = more;
  }
}

// The next three return the error to fail the call with, or 0 to let it through.
int decide_signal(CallHandler& handler, const seccomp_data& call) {
  const int target = static_cast<int>(call.args[0]);
  const auto number = static_cast<std::uint32_t>(call.args[call.nr == SYS_kill ? 1 : 2]);
  const bool own = handler.confinement.filter_needs.signals_confined || target == 0 ||
                   target == -handler.leader || std::ranges::count(handler.processes(), target) > 0;
  if (own && number < handler.sent.size()) handler.sent.set(number);
  return own ? 0 : EPERM;
}

int decide_pause(const CallHandler& handler, const seccomp_data& call) {
  const auto has_thread = [&](int process) {
    const std::string thread = std::to_string(process) + "/task/" + std::to_string(call.args[1]);
    return ::faccessat(handler.workspace.proc.get(), thread.c_str(), F_OK, 0) == 0;
  };
  return handler.job.may_pause_threads && std::ranges::any_of(handler.processes(), has_thread) ? 0 : EPERM;
}

int decide_task(CallHandler& handler, const seccomp_data& call) {
  const bool thread = call.nr == SYS_clone && (call.args[0] & CLONE_THREAD) != 0;
  if (!thread && call.nr == SYS_clone && (call.args[0] & CLONE_FILES) != 0 && !handler.job.may_pause_threads)
    return ENOSYS;
  if (!thread && handler.job.role == Role::submission) {
    handler.outcome.refused.process = true;
    return EPERM;
  }
  // A flood can overshoot the task limit, but never double it: each task may have one allowed clone that is
  // not yet counted.
  if (sample_usage(handler.workspace.proc.get(), handler.processes()).tasks >= handler.job.limits.tasks) {
    handler.outcome.refused.task = true;
    return EAGAIN;
  }
  if (host_limits().tasks < kFewHostTasks && !can_start_task(handler.confinement.traits.as_nobody))
    throw Error("this machine's limit on processes (ulimit -u) is used up");
  return 0;
}

// Nothing if the kernel is to carry the call out.
std::optional<long> result_of(CallHandler& handler, int listener, const seccomp_notif& request) {
  const auto unless_refused = [](int error) {
    return error == 0 ? std::nullopt : std::optional<long>(-error);
  };
  switch (request.data.nr) {
    case SYS_openat: return open_unnamed_file(handler.workspace, listener, request);
#ifdef SYS_chmod
    case SYS_chmod:
#endif
    case SYS_fchmod:
    case SYS_fchmodat: {
      const AccessAsNobody access(handler.confinement.traits.as_nobody);
      return change_mode(handler.workspace, request);
    }
    case SYS_mmap:
    case SYS_mremap: note_mapping(handler, request); return std::nullopt;
    case SYS_kill:
    case SYS_tgkill: return unless_refused(decide_signal(handler, request.data));
    case SYS_ptrace: return unless_refused(decide_pause(handler, request.data));
    default: return unless_refused(decide_task(handler, request.data));
  }
}

}  // namespace

void CallHandler::answer(int listener) {
  seccomp_notif request{};
  if (::ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &request) != 0) return;  // the calling thread was killed
  const std::optional<long> result = result_of(*this, listener, request);
  seccomp_notif_resp reply{.id = request.id};
  if (!result) {
    reply.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  } else if (*result < 0) {
    reply.error = static_cast<int>(*result);
  } else {
    reply.val = *result;
  }
  ::ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &reply);
}

}  // namespace sandbox
