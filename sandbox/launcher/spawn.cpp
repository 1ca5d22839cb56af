#include "sandbox/launcher/spawn.hpp"

#include <linux/capability.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "sandbox/argument_list.hpp"
#include "sandbox/syscall.hpp"

namespace sandbox {
namespace {

void set_limit(__rlimit_resource resource, rlim_t wanted) {
  rlimit limit{};
  ::getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(wanted, limit.rlim_max);
  must(::setrlimit(resource, &limit), "set a resource limit");
}

// The limits on CPU time and file size here are a backstop in case the supervisor stalls. The supervisor
// enforces the exact ones.
void set_limits(const Limits& limits, bool own_user_namespace) {
  set_limit(RLIMIT_CPU, std::chrono::ceil<std::chrono::seconds>(limits.cpu + limits.cpu_grace).count() + 2);
  set_limit(RLIMIT_FSIZE, limits.scratch + 4096);
  set_limit(RLIMIT_STACK, std::min(limits.memory, limits.most_stack));
  set_limit(RLIMIT_NOFILE, limits.open_files);
  set_limit(RLIMIT_SIGPENDING, 4096);
  // The core limit is 1 byte rather than 0, because only that value keeps the kernel from piping a crash to
  // the host's core handler.
  set_limit(RLIMIT_CORE, 1);
  if (own_user_namespace) set_limit(RLIMIT_NPROC, limits.tasks + 2);
}

void drop_capabilities() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> none{};
  must(::syscall(SYS_capset, &header, none.data()), "drop capabilities");
}

// Returns the seccomp listener's descriptor, or 0 if there is none.
long confine_self(const Launch& launch) {
  must(::setpgid(0, 0), "start a process group");
  must(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "forgo privileges");
  launch.workspace.enter();
  must(::fchdir(launch.workspace.work_folder.get()), "enter the working folder");
  ::umask(022);
  set_limits(launch.job.limits, launch.confinement.clone_flags != 0);
  if (launch.confinement.traits.as_nobody) must(become_nobody(), "become the user nobody");
  drop_capabilities();
  must(::prctl(PR_SET_PDEATHSIG, SIGKILL), "tie the program to its supervisor");
  return must(install_filter(launch.filter, launch.confinement.filter_needs.listener),
              "install the seccomp filter");
}

}  // namespace

void reserve_program_descriptors() {
  Fd opened(must(::open("/dev/null", O_RDWR | O_CLOEXEC), "open /dev/null"));
  opened.reset(::fcntl(opened.get(), F_DUPFD_CLOEXEC, kProgramDescriptors));
  for (int target = 0; target < kProgramDescriptors; ++target) {
    must(::dup3(opened.get(), target, O_CLOEXEC), "reserve a descriptor");
  }
}

int run_in_child(std::span<char> stack, int clone_flags, const std::function<void()>& body) {
  const auto start = [](void* function) -> int {
    (*static_cast<const std::function<void()>*>(function))();
    ::_exit(0);
  };
  return must(::clone(start, stack.data() + stack.size(),
                      CLONE_VM | CLONE_VFORK | CLONE_FILES | SIGCHLD | clone_flags,
                      const_cast<std::function<void()>*>(&body)),
              "start a process");
}

bool child_can(const std::function<long()>& step) {
  const pid_t child = must(::fork(), "fork");
  if (child == 0) ::_exit(step() < 0 ? 1 : 0);
  int status = 1;
  ::waitpid(child, &status, 0);
  return status == 0;
}

bool can_start_task(bool as_nobody) {
  const auto forks = [](const std::function<bool()>& in_child) {
    const pid_t child = ::fork();
    if (child == 0) ::_exit(in_child() ? 0 : 1);
    int status = 1;
    if (child > 0) ::waitpid(child, &status, 0);
    return status == 0;
  };
  return forks([&] { return (!as_nobody || become_nobody() == 0) && forks([] { return true; }); });
}

void lift_soft_limits() {
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA, RLIMIT_NPROC}) set_limit(resource, RLIM_INFINITY);
}

// Uses raw system calls, because libc's wrappers would also try to change the threads of the process whose
// memory this one shares.
long become_nobody() {
  if (::syscall(SYS_setgroups, 0, nullptr) < 0 || ::syscall(SYS_setresgid, kNobody, kNobody, kNobody) < 0)
    return -1;
  return ::syscall(SYS_setresuid, kNobody, kNobody, kNobody);
}

long install_filter(const std::vector<sock_filter>& filter, bool with_listener) {
  const sock_fprog program{static_cast<unsigned short>(filter.size()),
                           const_cast<sock_filter*>(filter.data())};
  const auto install = [&](unsigned flags) {
    return ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
  };
  if (!with_listener) return install(0);
  // From Linux 5.19, a call that the supervisor has taken up is no longer interrupted by a signal.
  const long listener = install(SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV);
  return listener < 0 && errno == EINVAL ? install(SECCOMP_FILTER_FLAG_NEW_LISTENER) : listener;
}

Spawned spawn(const Launch& launch) {
  std::vector<std::string> command = launch.job.command;
  std::vector<std::string> environment = launch.job.environment;
  for (const char* name : {"HOME=", "TMPDIR="}) environment.push_back(name + launch.workspace.work_path);
  const std::vector<char*> arguments = pointers_to(command);
  const std::vector<char*> variables = pointers_to(environment);
  for (std::size_t target = 0; target < launch.descriptors.size(); ++target) {
    must(::dup2(launch.descriptors[target], static_cast<int>(target)), "hand over a descriptor");
  }

  Spawned spawned;
  std::string failure;
  bool is_no_program = false;
  alignas(16) std::array<char, 64 << 10> stack;
  spawned.pid = run_in_child(stack, 0, [&] {
    try {
      if (const long listener = confine_self(launch); listener > 0)
        spawned.listener.reset(static_cast<int>(listener));
      ::execve(arguments[0], arguments.data(), variables.data());
      is_no_program = errno == ENOENT || errno == EACCES || errno == ENOEXEC;
      must(-1, "start", command[0]);
    } catch (const std::exception& error) {
      failure = error.what();
    }
  });
  reserve_program_descriptors();
  if (failure.empty()) return spawned;
  ::waitpid(spawned.pid, nullptr, 0);
  if (is_no_program) throw CannotStart(failure);
  throw Error(failure);
}

}  // namespace sandbox
