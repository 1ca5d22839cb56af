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

// Unless `status` is NATS_OK, throws a HostError whose message says "cannot " and then `doing`.
void check_nats(natsStatus status, std::string_view doing);

// The job number in the message, or 0 if it holds none.
Id job_in(natsMsg* message);

// The connection reconnects by itself, and buffers what is sent meanwhile.
class NatsConnection {
 public:
  explicit NatsConnection(const std::string& url);  // throws HostError
  jsCtx* jetstream() const { return jetstream_.get(); }

 private:
  Owned<natsConnection> connection_{nullptr, natsConnection_Destroy};
  Owned<jsCtx> jetstream_{nullptr, jsCtx_Destroy};
};

}  // namespace judge::server
