#include "sandbox/launcher/file_calls.hpp"

#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <array>
#include <climits>

#include "sandbox/syscall.hpp"

namespace sandbox {
namespace {

// Opens what the thread's descriptor refers to, or its current folder for AT_FDCWD.
Fd open_descriptor(int proc, const std::string& thread, int descriptor) {
  const std::string link = thread + (descriptor == AT_FDCWD ? "/cwd" : "/fd/" + std::to_string(descriptor));
  return Fd(::openat(proc, link.c_str(), O_PATH | O_CLOEXEC));
}

// The path is copied out of the program's memory first, so the program cannot change it once it is checked.
Fd open_path(int proc, const std::string& thread, int folder, std::uint64_t address) {
  const Fd memory(::openat(proc, (thread + "/mem").c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, PATH_MAX> path{};
  if (::pread(memory.get(), path.data(), path.size() - 1, static_cast<off_t>(address)) <= 0) return {};
  return Fd(::openat(open_descriptor(proc, thread, folder).get(), path.data(), O_PATH | O_CLOEXEC));
}

}  // namespace

long open_unnamed_file(const Workspace& workspace, int listener, const seccomp_notif& request) {
  const Fd file(::openat(workspace.work_folder.get(), ".", O_TMPFILE | O_RDWR | O_CLOEXEC, 0666));
  if (!file) return -errno;
  seccomp_notif_addfd given{.id = request.id, .srcfd = static_cast<std::uint32_t>(file.get())};
  const int descriptor = ::ioctl(listener, SECCOMP_IOCTL_NOTIF_ADDFD, &given);
  return descriptor < 0 ? -errno : descriptor;
}

long change_mode(const Workspace& workspace, const seccomp_notif& request) {
  const seccomp_data& call = request.data;
  const int proc = workspace.proc.get();
  const std::string thread = std::to_string(request.pid);
  const int descriptor = static_cast<int>(call.args[0]);
  const Fd file = call.nr == SYS_fchmod     ? open_descriptor(proc, thread, descriptor)
                  : call.nr == SYS_fchmodat ? open_path(proc, thread, descriptor, call.args[1])
                                            : open_path(proc, thread, AT_FDCWD, call.args[0]);
  if (!file) return errno == ENOENT ? -ENOENT : 0;
  const std::string opened = "self/fd/" + std::to_string(file.get());
  std::array<char, PATH_MAX> place{};
  if (::readlinkat(proc, opened.c_str(), place.data(), place.size() - 1) < 0 ||
      !std::string_view(place.data()).starts_with(workspace.work_path + "/"))
    return 0;
  ::fchmodat(proc, opened.c_str(), call.args[call.nr == SYS_fchmodat ? 2 : 1] & 0777, 0);
  return 0;
}

}  // namespace sandbox
