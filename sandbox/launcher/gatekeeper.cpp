#include "sandbox/launcher/gatekeeper.hpp"

#include <linux/seccomp.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#include <algorithm>
#include <cerrno>

#include "sandbox/launcher/census.hpp"

namespace sandbox {
namespace {

// Whether the kernel would refuse the same mapping here, which is the evidence that it will there.
bool is_refused(const seccomp_data& call) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | (static_cast<int>(call.args[3]) & MAP_NORESERVE);
  void* trial = ::mmap(nullptr, call.args[1], static_cast<int>(call.args[2]), flags, -1, 0);
  if (trial != MAP_FAILED) ::munmap(trial, call.args[1]);
  return trial == MAP_FAILED;
}

// The error to fail the call with, or 0 to let it through.
int decide(Gatekeeper& keeper, const seccomp_data& call) {
  if (call.nr == SYS_mmap) {
    if (is_refused(call)) keeper.refused.allocation = call.args[1];
    return 0;
  }
  const std::vector<int> processes = keeper.processes();
  if (call.nr == SYS_kill || call.nr == SYS_tgkill) {
    const int target = static_cast<int>(call.args[0]);
    const bool own = target == 0 || target == -keeper.leader || std::ranges::count(processes, target) > 0;
    return own ? 0 : EPERM;
  }
  const bool thread = call.nr == SYS_clone && (call.args[0] & CLONE_THREAD) != 0;
  if (!thread && keeper.job.role == Role::submission) {
    keeper.refused.process = true;
    return EPERM;
  }
  // Each task may have one more on its way, so a flood can overshoot the limit, but never double it.
  if (take_census(keeper.proc, processes).tasks < keeper.job.limits.tasks) return 0;
  keeper.refused.task = true;
  return EAGAIN;
}

}  // namespace

void Gatekeeper::answer(int listener) {
  seccomp_notif question{};
  if (::ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &question) != 0) return;  // the asker has been killed
  seccomp_notif_resp reply{.id = question.id, .error = -decide(*this, question.data)};
  if (reply.error == 0) reply.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  ::ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &reply);
}

}  // namespace sandbox
