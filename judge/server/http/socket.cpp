#include "judge/server/http/socket.hpp"

#include <fmt/format.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/url.hpp"
#include "judge/server/store/sqlite.hpp"

namespace judge::server {
namespace {

constexpr std::int64_t kSlowestBytesPerSecond = 4096;
constexpr std::chrono::seconds kClosingGrace{5};

void enable_option(int socket, int level, int option) {
  const int on = 1;
  ::setsockopt(socket, level, option, &on, sizeof on);
}

std::string address_from(int (*query)(int, sockaddr*, socklen_t*), int socket) {
  sockaddr_storage storage{};
  socklen_t size = sizeof storage;
  auto* address = reinterpret_cast<sockaddr*>(&storage);
  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> port{};
  if (query(socket, address, &size) != 0) return "";
  ::getnameinfo(address, size, host.data(), host.size(), port.data(), port.size(),
                NI_NUMERICHOST | NI_NUMERICSERV);
  if (storage.ss_family == AF_INET6) return fmt::format("[{}]:{}", host.data(), port.data());
  return fmt::format("{}:{}", host.data(), port.data());
}

}  // namespace

sandbox::Fd listen_on(const std::string& address) {
  const bool has_host = address.find(':') != std::string::npos;
  const base::Url url = base::parse_url((has_host ? "//" : "//:") + address).value_or(base::Url());
  const std::string host = url.host.empty() ? "127.0.0.1" : url.host;
  const std::string& port = url.port;
  if (port.empty() || port.size() > 5 || !address.ends_with(port) || std::stoi(port) > 65535) {
    throw base::UserError(base::quote(address) +
                          " is not an address to listen on; write HOST:PORT, as in 127.0.0.1:8080");
  }
  const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error = ::getaddrinfo(host.c_str(), port.c_str(), &hints, &found); error != 0) {
    throw base::UserError(fmt::format("cannot listen on {}: {}", address, ::gai_strerror(error)));
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owned(found, ::freeaddrinfo);
  int error = 0;
  for (const addrinfo* choice = found; choice != nullptr; choice = choice->ai_next) {
    sandbox::Fd socket(::socket(choice->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    enable_option(socket.get(), SOL_SOCKET, SO_REUSEADDR);
    if (::bind(socket.get(), choice->ai_addr, choice->ai_addrlen) == 0 &&
        ::listen(socket.get(), SOMAXCONN) == 0) {
      return socket;
    }
    error = errno;
  }
  throw base::UserError(
      fmt::format("cannot listen on {}: {}; choose another with --listen", address, std::strerror(error)));
}

std::string local_address(int socket) { return address_from(::getsockname, socket); }
std::string peer_address(int socket) { return address_from(::getpeername, socket); }

TimedSocket::TimedSocket(sandbox::Fd socket, int closing, std::chrono::milliseconds timeout)
    : socket_(std::move(socket)), closing_(closing), timeout_(timeout) {
  enable_option(socket_.get(), IPPROTO_TCP, TCP_NODELAY);
}

void TimedSocket::restart_clock() { deadline_ = Clock::now() + timeout_; }

TimedSocket::Awaited TimedSocket::await(short events) {
  const auto left =
      std::chrono::ceil<std::chrono::milliseconds>(std::min(deadline_, hard_deadline_) - Clock::now());
  std::array<pollfd, 2> watched{{{socket_.get(), events, 0}, {closing_, POLLIN, 0}}};
  if (left.count() <= 0 ||
      TEMP_FAILURE_RETRY(::poll(watched.data(), 2, static_cast<int>(left.count()))) <= 0) {
    return Awaited::timed_out;
  }
  if (watched[1].revents != 0) {
    closing_ = -1;
    hard_deadline_ = std::min(hard_deadline_, Clock::now() + kClosingGrace);
  }
  return watched[0].revents != 0 ? Awaited::ready : Awaited::closing;
}

bool TimedSocket::await_request() {
  restart_clock();
  return closing_ >= 0 && await(POLLIN) == Awaited::ready;
}

bool TimedSocket::await_transfer(short events) {
  Awaited outcome = await(events);
  if (outcome == Awaited::closing) outcome = await(events);
  errno = ETIMEDOUT;
  return outcome == Awaited::ready;
}

ssize_t TimedSocket::extend_deadline(ssize_t moved) {
  if (moved > 0) {
    const std::chrono::microseconds earned(moved * 1'000'000 / kSlowestBytesPerSecond);
    deadline_ = std::min<Clock::time_point>(deadline_ + earned, Clock::now() + timeout_);
  }
  return moved;
}

ssize_t TimedSocket::receive(std::span<char> buffer) {
  while (await_transfer(POLLIN)) {
    const ssize_t moved = ::recv(socket_.get(), buffer.data(), buffer.size(), MSG_DONTWAIT);
    if (moved >= 0 || errno != EAGAIN) return extend_deadline(moved);
  }
  return -1;
}

ssize_t TimedSocket::send(std::span<const char> bytes) {
  while (await_transfer(POLLOUT)) {
    const ssize_t moved = ::send(socket_.get(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (moved >= 0 || errno != EAGAIN) return extend_deadline(moved);
  }
  return -1;
}

void TimedSocket::linger() {
  ::shutdown(socket_.get(), SHUT_WR);
  restart_clock();
  hard_deadline_ = std::min(hard_deadline_, Clock::now() + kClosingGrace);
  std::array<char, 16384> discarded{};
  while (receive(discarded) > 0) {
  }
}

}  // namespace judge::server
