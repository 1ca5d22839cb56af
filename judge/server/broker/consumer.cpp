#include <thread>
#include <utility>

#include "judge/server/broker/broker.hpp"
#include "judge/server/broker/nats.hpp"

namespace judge::server {
namespace {

constexpr std::int64_t kFetchMillis = 1000;
constexpr std::chrono::milliseconds kHeartbeat{500};

// A returned job is delivered again after this delay. That gives another worker, which may have a language
// that this one lacks, the chance to fetch it.
constexpr std::int64_t kRedeliveryMillis = 300;

class NatsConsumer : public QueueConsumer {
 public:
  explicit NatsConsumer(Broker broker) : broker_(std::move(broker)) {}

  std::optional<Delivery> take(const std::stop_token& /*stop*/) override {
    if (!subscription_) subscribe();
    natsMsgList fetched{};
    const natsStatus status = natsSubscription_Fetch(&fetched, subscription_.get(), 1, kFetchMillis, nullptr);
    if (status == NATS_TIMEOUT) return std::nullopt;
    if (status != NATS_OK) subscription_.reset();
    check_nats(status, "fetch a job");
    held_.reset(std::exchange(fetched.Msgs[0], nullptr));
    natsMsgList_Destroy(&fetched);

    jsMsgMetaData* facts = nullptr;
    check_nats(natsMsg_GetMetaData(&facts, held_.get()), "read a job");
    const Owned<jsMsgMetaData> owned(facts, jsMsgMetaData_Destroy);
    heartbeat_ = std::jthread([this](const std::stop_token& settled) {
      while (base::pause_for(kHeartbeat, settled)) natsMsg_InProgress(held_.get(), nullptr);
    });
    return Delivery{job_in(held_.get()), static_cast<int>(facts->NumDelivered) - 1};
  }

  // A lost acknowledgement is harmless: the broker delivers the job again, and a finished job is skipped.
  void settle(Outcome outcome) override {
    heartbeat_ = {};
    if (outcome == Outcome::finished) {
      natsMsg_Ack(held_.get(), nullptr);
    } else {
      natsMsg_NakWithDelay(held_.get(), kRedeliveryMillis, nullptr);
    }
    held_.reset();
  }

 private:
  void subscribe() {
    nats_.emplace(broker_.url);
    jsSubOptions options;
    jsSubOptions_Init(&options);
    options.Stream = broker_.stream.c_str();
    options.Consumer = kConsumer;
    natsSubscription* subscription = nullptr;
    const std::string job_subjects = broker_.stream + ".*";
    check_nats(js_PullSubscribe(&subscription, nats_->jetstream(), job_subjects.c_str(), kConsumer, nullptr,
                                &options, nullptr),
               "join the workers of " + broker_.stream);
    subscription_.reset(subscription);
  }

  Broker broker_;
  std::optional<NatsConnection> nats_;
  Owned<natsSubscription> subscription_{nullptr, natsSubscription_Destroy};
  Owned<natsMsg> held_{nullptr, natsMsg_Destroy};
  std::jthread heartbeat_;
};

}  // namespace

std::unique_ptr<QueueConsumer> nats_consumer(const Broker& broker) {
  return std::make_unique<NatsConsumer>(broker);
}

}  // namespace judge::server
