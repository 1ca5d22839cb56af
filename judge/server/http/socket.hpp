// TCP sockets whose every read and write has a deadline.
#pragma once

#include <chrono>
#include <span>
#include <string>

#include "sandbox/fd.hpp"

namespace judge::server {

// Listens on HOST:PORT, [IPv6]:PORT or PORT, which means loopback. Port 0 is any free one. Throws UserError.
sandbox::Fd listen_on(const std::string& address);

// These two return HOST:PORT.
std::string local_address(int socket);
std::string peer_address(int socket);

class TimedSocket {
 public:
  // `closing` becomes readable when the server stops.
  TimedSocket(sandbox::Fd socket, int closing, std::chrono::milliseconds timeout);

  // Starts a transfer. It may take `timeout`, and a second more for each 4 KiB that it moves; but it may
  // never stall for longer than `timeout`.
  void restart_clock();

  // False if nothing comes within `timeout`, or the server stops first.
  bool await_request();

  // These two return the bytes moved, 0 at the end of the stream, or -1 with errno set (to
  // ETIMEDOUT if the deadline passed).
  ssize_t receive(std::span<char> buffer);
  ssize_t send(std::span<const char> bytes);

  // Discards incoming bytes for a short while. Closing with bytes unread would reset the connection, and the
  // client would never see why it was refused.
  void linger();

 private:
  using Clock = std::chrono::steady_clock;
  enum class Awaited { ready, timed_out, closing };
  Awaited await(short events);
  bool await_transfer(short events);
  ssize_t extend_deadline(ssize_t moved);

  sandbox::Fd socket_;
  int closing_;  // -1 once this socket has seen that the server is stopping
  std::chrono::milliseconds timeout_;
  Clock::time_point deadline_;
  Clock::time_point hard_deadline_ = Clock::time_point::max();
};

}  // namespace judge::server
