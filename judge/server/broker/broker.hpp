// Passes jobs to workers through a NATS JetStream work queue.
//
// A message is only a job's number, under the subject STREAM.NUMBER. The database stays the source of
// truth: the dispatcher compares the jobs that should be queued with the subjects that the stream
// holds, and publishes the missing ones. That one step queues new work, keeps the queue fair, and
// refills a broker that was lost. Acknowledgement, redelivery and the limit on deliveries are
// JetStream's own. Its notices that a message has used up its deliveries are kept in a second stream
// until the dispatcher has stored a JE for each.
#pragma once

#include <atomic>

#include "judge/server/work/local_job_store.hpp"

namespace judge::server {

struct Broker {
  std::string url;
  std::string stream;
};

// Throws UserError unless `url` is a nats:// or tls:// address.
void check_broker_url(const std::string& url);

// Each database has a stream of its own, so courses can share a broker.
std::string stream_name(Connection& db);

// Runs the dispatcher until a stop is requested, and survives any failure of the broker. `up`
// says whether the broker answered the last request. A job is delivered again once its worker has
// been silent for `ack_wait`.
void dispatch_jobs(const Broker& broker, std::chrono::seconds ack_wait, LocalJobStore& jobs,
                   std::atomic<bool>& up, const std::stop_token& stop);

std::unique_ptr<QueueConsumer> nats_consumer(const Broker& broker);

}  // namespace judge::server
