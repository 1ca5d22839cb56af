#include "sandbox/core.hpp"

#include <sched.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <algorithm>
#include <cstddef>
#include <string>

namespace sandbox {
namespace {

bool take_name(int socket, int core) {
  const std::string name = "judge-core-" + std::to_string(core);
  sockaddr_un address{.sun_family = AF_UNIX};
  std::ranges::copy(name, address.sun_path + 1);
  return ::bind(socket, reinterpret_cast<const sockaddr*>(&address),
                offsetof(sockaddr_un, sun_path) + 1 + name.size()) == 0;
}

}  // namespace

std::vector<int> usable_cores() {
  cpu_set_t allowed;
  if (::sched_getaffinity(0, sizeof allowed, &allowed) != 0) return {0};
  std::vector<int> cores;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &allowed)) cores.push_back(core);
  }
  return cores;
}

CoreClaim::CoreClaim(const std::vector<int>& cores, int fallback)
    : name_(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)), core_(fallback) {
  std::vector<int> choices = cores;
  std::ranges::rotate(choices, std::ranges::find(choices, ::sched_getcpu()));
  const auto free = std::ranges::find_if(choices, [&](int core) { return take_name(name_.get(), core); });
  if (free != choices.end()) core_ = *free;
  cpu_set_t only;
  CPU_ZERO(&only);
  CPU_SET(core_, &only);
  ::sched_getaffinity(0, sizeof before_, &before_);
  ::sched_setaffinity(0, sizeof only, &only);
}

CoreClaim::~CoreClaim() { ::sched_setaffinity(0, sizeof before_, &before_); }

}  // namespace sandbox
