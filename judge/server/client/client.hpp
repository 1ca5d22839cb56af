// Calls a daemon's API, over http or https.
#pragma once

#include <memory>
#include <mutex>
#include <stop_token>

#include "judge/base/error.hpp"
#include "judge/server/http/message.hpp"

namespace judge::server {

struct Login {
  std::string server;  // "https://judge.example.edu"
  std::string token;
};

// No answer came, the daemon is stopping, or a proxy said that the daemon is down. The call may or
// may not have taken effect.
struct Unreachable : base::HostError {
  using base::HostError::HostError;
};

// The daemon said that the request is at fault.
struct Refused : base::UserError {
  Refused(int http_status, const std::string& message) : base::UserError(message), status(http_status) {}
  int status;
};

bool is_loopback_url(const std::string& url);

struct Reply {
  long status = 0;
  std::string body;
};

// Thread-safe.
class Client {
 public:
  // Once a stop is requested, calls throw Interrupted. `most_seconds`, unless 0, limits each call.
  explicit Client(Login login, std::stop_token stop = {}, long most_seconds = 0);

  const std::string& server() const { return login_.server; }

  // The body of a successful answer. `path` is below /api/v1. Throws Refused, Unreachable or HostError.
  std::string send(const std::string& method, const std::string& path, std::string_view body = {},
                   const Strings& headers = {});
  json::value ask(const std::string& method, const std::string& path, std::string_view body = {},
                  const Strings& headers = {});

  // As send with GET, but the body goes to `take` as it comes.
  void download(const std::string& path, const base::Sink& take);

  // Any request to any address, without the token. The body of a 200 goes to `take`, if that is given. Throws
  // Unreachable, or Refused for a bad address.
  Reply exchange(const std::string& method, const std::string& url, std::string_view body,
                 const Strings& headers, const base::Sink& take = {});

 private:
  using Handle = std::unique_ptr<void, void (*)(void*)>;
  Handle take_handle();

  Login login_;
  std::stop_token stop_;
  long most_seconds_;
  std::mutex mutex_;
  std::vector<Handle> idle_;  // each keeps its connection open
};

}  // namespace judge::server
