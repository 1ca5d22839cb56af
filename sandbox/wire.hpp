// The messages between the judge and its launcher, one per packet on a SOCK_SEQPACKET socket.
// Both ends are built together, so plain structures travel as their bytes.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "sandbox/fd.hpp"
#include "sandbox/job.hpp"
#include "sandbox/outcome.hpp"

namespace sandbox::wire {

// The launcher finds its socket at this descriptor.
inline constexpr int kSocket = 3;

struct Ready {
  int landlock_abi = 0;
  bool as_nobody = false;  // programs run as another user than the judge
};
struct Failure {
  std::string message;
  bool cannot_start = false;
};
struct Stop {};
struct Probe {};

// A Job comes with two descriptors, the program's input and output, and ends with an Outcome or a Failure.
// In between, each Probe is answered by an Activity. A Stop or Probe that comes too late is ignored.
using Message = std::variant<Ready, Failure, Job, Stop, Probe, Activity, Outcome>;

// False if the other end has gone.
bool send(int socket, Message message, std::span<const int> descriptors = {});

struct Received {
  Message message;
  std::vector<Fd> descriptors;
};

// Waits for a message. Nothing if the other end has gone. Throws Error if the message is damaged.
std::optional<Received> receive(int socket);

}  // namespace sandbox::wire
