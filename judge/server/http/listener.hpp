// An HTTP/1.1 server with a thread for each connection.
//
// Threads are the simple choice here: a handler is a plain function, and a slow one delays no other. Every
// handler blocks on a commit, a verdict or a verification, and a course has only hundreds of connections.
#pragma once

#include <chrono>
#include <stop_token>

#include "judge/server/http/message.hpp"
#include "sandbox/fd.hpp"

namespace judge::server {

struct ListenerLimits {
  int connections = 4000;
  std::chrono::milliseconds timeout{30'000};  // how long a connection may be idle or stalled
};

using Handler = std::function<Response(const Request&)>;

// Serves until a stop is requested, then finishes the requests under way. `handler` must not throw.
void serve_http(sandbox::Fd listening, const ListenerLimits& limits, const Handler& handler,
                const std::stop_token& stop);

}  // namespace judge::server
