#include "sandbox/launcher/call_handler.hpp"

#include <linux/seccomp.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#include <algorithm>
#include <cerrno>

#include "sandbox/launcher/proc_reader.hpp"

namespace sandbox {
namespace {

// Whether the kernel will refuse the program's mapping, found by trying the same mapping in this process.
bool is_refused(const seccomp_data& call) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | (static_cast<int>(call.args[3]) & MAP_NORESERVE);
  void* trial = ::mmap(nullptr, call.args[1], static_cast<int>(call.args[2]), flags, -1, 0);
  if (trial != MAP_FAILED) ::munmap(trial, call.args[1]);
  return trial == MAP_FAILED;
}

// The error to fail the call with, or 0 to let it through.
int decide(CallHandler& handler, const seccomp_data& call) {
  if (call.nr == SYS_mmap) {
    if (is_refused(call)) handler.refused.allocation = call.args[1];
    return 0;
  }
  const std::vector<int> processes = handler.processes();
  if (call.nr == SYS_kill || call.nr == SYS_tgkill) {
    const int target = static_cast<int>(call.args[0]);
    const bool own = target == 0 || target == -handler.leader || std::ranges::count(processes, target) > 0;
    return own ? 0 : EPERM;
  }
  const bool thread = call.nr == SYS_clone && (call.args[0] & CLONE_THREAD) != 0;
  if (!thread && handler.job.role == Role::submission) {
    handler.refused.process = true;
    return EPERM;
  }
  // A flood can overshoot the task limit, but never double it: each task may have one allowed clone that is
  // not yet counted.
  if (sample_usage(handler.proc, processes).tasks < handler.job.limits.tasks) return 0;
  handler.refused.task = true;
  return EAGAIN;
}

}  // namespace

void CallHandler::answer(int listener) {
  seccomp_notif request{};
  if (::ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &request) != 0) return;  // the calling thread was killed
  seccomp_notif_resp reply{.id = request.id, .error = -decide(*this, request.data)};
  if (reply.error == 0) reply.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  ::ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &reply);
}

}  // namespace sandbox
