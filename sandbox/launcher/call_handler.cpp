#include "sandbox/launcher/call_handler.hpp"

#include <linux/seccomp.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#include <algorithm>
#include <cerrno>

#include "sandbox/host_limits.hpp"
#include "sandbox/launcher/proc_reader.hpp"
#include "sandbox/launcher/spawn.hpp"
#include "sandbox/syscall.hpp"

namespace sandbox {
namespace {

// Whether the kernel will refuse the program's mapping, found by trying the same mapping in this process.
bool is_refused(const seccomp_data& call) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | (static_cast<int>(call.args[3]) & MAP_NORESERVE);
  void* trial = ::mmap(nullptr, call.args[1], static_cast<int>(call.args[2]), flags, -1, 0);
  if (trial != MAP_FAILED) ::munmap(trial, call.args[1]);
  return trial == MAP_FAILED;
}

void note_mapping(CallHandler& handler, const seccomp_notif& request) {
  const seccomp_data& call = request.data;
  const std::uint64_t most = host_limits().address_space;
  const std::uint64_t more =
      call.nr == SYS_mmap ? call.args[1] : call.args[2] - std::min(call.args[1], call.args[2]);
  if (most != kNoHostLimit &&
      (more > most ||
       address_space_of(handler.workspace.proc.get(), static_cast<int>(request.pid)) > most - more)) {
    handler.outcome.host.address_space = true;
  } else if (call.nr == SYS_mmap && more >= kHugeMapping && is_refused(call)) {
    handler.outcome.refused.allocation = more;
  }
}

// The next two return the error to fail the call with, or 0 to let it through.
int decide_signal(CallHandler& handler, const seccomp_data& call) {
  const int target = static_cast<int>(call.args[0]);
  const auto number = static_cast<std::uint32_t>(call.args[call.nr == SYS_kill ? 1 : 2]);
  const bool own = handler.confinement.filter_needs.signals_confined || target == 0 ||
                   target == -handler.leader || std::ranges::count(handler.processes(), target) > 0;
  if (own && number < handler.sent.size()) handler.sent.set(number);
  return own ? 0 : EPERM;
}

int decide_task(CallHandler& handler, const seccomp_data& call) {
  const bool thread = call.nr == SYS_clone && (call.args[0] & CLONE_THREAD) != 0;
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

// Opens the file in the working folder, whichever folder was asked for: C's tmpfile() knows only /tmp.
// Returns its descriptor in the program, or -1.
int give_unnamed_file(const Workspace& workspace, int listener, std::uint64_t request) {
  const Fd file(::openat(workspace.work_folder.get(), ".", O_TMPFILE | O_RDWR | O_CLOEXEC, 0666));
  if (!file) return -1;
  seccomp_notif_addfd gift{.id = request, .srcfd = static_cast<std::uint32_t>(file.get())};
  return ::ioctl(listener, SECCOMP_IOCTL_NOTIF_ADDFD, &gift);
}

}  // namespace

void CallHandler::answer(int listener) {
  seccomp_notif request{};
  if (::ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &request) != 0) return;  // the calling thread was killed
  seccomp_notif_resp reply{.id = request.id};
  switch (request.data.nr) {
    case SYS_openat:
      reply.val = give_unnamed_file(workspace, listener, request.id);
      if (reply.val < 0) reply.error = -errno;
      break;
    case SYS_mmap:
    case SYS_mremap: note_mapping(*this, request); break;
    case SYS_kill:
    case SYS_tgkill: reply.error = -decide_signal(*this, request.data); break;
    default: reply.error = -decide_task(*this, request.data);
  }
  if (reply.error == 0 && request.data.nr != SYS_openat) reply.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  ::ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &reply);
}

}  // namespace sandbox
