// What happened to a program. A failure of the sandbox itself is never an outcome: it is thrown.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>

#include "sandbox/job.hpp"

namespace sandbox {

struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The job's command is not a program that can be run in the sandbox.
struct CannotStart : Error {
  using Error::Error;
};

struct Exited {
  int code = 0;
};
struct Signaled {
  int number = 0;
};
struct Stopped {};  // by the caller or for a limit, so not a crash
using Ending = std::variant<Exited, Signaled, Stopped>;

enum class Limit { cpu, wall, memory, output, error_output, scratch };

struct Usage {
  Duration cpu{};
  Duration wall{};
  // These two are measured only once half the wall limit has passed.
  Duration waited{};   // for a core
  Duration held_up{};  // stopped by a signal, or waiting for a disk
  std::uint64_t memory = 0;
  std::uint64_t output = 0;
  std::uint64_t error_output = 0;
  std::uint64_t scratch = 0;
  bool had_children = false;  // it started other processes
};

// Requests of the program that were refused. A refusal is no breach: the program may have coped with it.
struct Refusals {
  std::uint64_t allocation = 0;  // the bytes of one mapping that the kernel would not give
  bool task = false;             // one more thread or process than the limit
  bool process = false;          // a submission's second process
};

// What the machine did to the program, as opposed to what the job's limits did.
struct Interference {
  bool killed = false;         // by a signal that neither the program nor the sandbox sent
  bool address_space = false;  // a mapping did not fit in the host's `ulimit -v` or `ulimit -d`
  bool disk = false;           // the disk of its scratch space was full, or nearly so
};

struct Outcome {
  Ending ending;
  std::optional<Limit> breach;  // the first limit that it broke
  Usage usage;
  Refusals refused;
  Interference host;
  Clock::time_point within_limits_at;  // the last check that found no limit broken
  std::string error_text;              // stderr; only its start and end if it is long

  bool exited_with(int code) const {
    const auto* exited = std::get_if<Exited>(&ending);
    return !breach && exited != nullptr && exited->code == code;
  }
};

// A running program at one moment.
struct Activity {
  // True if every thread waits with no timeout, and at least one of them waits to read or to write. Only the
  // caller can then wake the program.
  bool blocked = false;
  bool writing = false;
  bool asleep = true;          // no thread is running, though one may wake by itself
  bool held_up = false;        // a thread is stopped by a signal, or waits for a disk
  std::uint64_t switches = 0;  // context switches; unchanged only if no thread outside Job::own_threads ran
  Duration waited{};           // for a core, so far
  Duration cpu{};              // so far, to the kernel's tick
  std::uint64_t memory = 0;
};

}  // namespace sandbox
