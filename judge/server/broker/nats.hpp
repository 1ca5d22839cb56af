// A connection to NATS, and owners for libnats' objects.
#pragma once

#include <nats/nats.h>

#include <memory>
#include <string>

#include "judge/server/store/sqlite.hpp"

namespace judge::server {

inline constexpr const char* kConsumer = "workers";

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

// Throws HostError, which starts with `doing`, unless all is well.
void check_nats(natsStatus status, std::string_view doing);

// 0 if it holds none.
Id job_in(natsMsg* message);

// It reconnects by itself, and what is sent meanwhile waits.
class NatsConnection {
 public:
  explicit NatsConnection(const std::string& url);  // throws HostError
  jsCtx* jetstream() const { return jetstream_.get(); }

 private:
  Owned<natsConnection> connection_{nullptr, natsConnection_Destroy};
  Owned<jsCtx> jetstream_{nullptr, jsCtx_Destroy};
};

}  // namespace judge::server
