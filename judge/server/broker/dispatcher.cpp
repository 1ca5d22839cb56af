#include <fmt/format.h>

#include <set>

#include "judge/base/error.hpp"
#include "judge/server/broker/broker.hpp"
#include "judge/server/broker/nats.hpp"
#include "judge/server/log.hpp"

namespace judge::server {
namespace {

constexpr int kMaxDeliveries = kMaxTries + 2;  // a worker may die through no fault of its job
constexpr std::chrono::milliseconds kRound{1000};

class Dispatcher {
 public:
  Dispatcher(const Broker& broker, std::chrono::seconds ack_wait, LocalJobStore& jobs)
      : nats_(broker.url),
        job_store_(jobs),
        stream_(broker.stream),
        job_subjects_(stream_ + ".*"),
        spent_stream_(stream_ + "_spent"),
        spent_notices_(fmt::format("$JS.EVENT.ADVISORY.CONSUMER.MAX_DELIVERIES.{}.{}", stream_, kConsumer)) {
    declare_stream(spent_stream_, spent_notices_, js_LimitsPolicy);
    declare_stream(stream_, job_subjects_, js_WorkQueuePolicy);
    declare_consumer(ack_wait);
  }

  void round() {
    // Read the stream before the database. A job that has already left the stream is finished, so the
    // database no longer offers it, and it is not published twice.
    const std::set<std::string> held = held_subjects();
    for (const Id job : jobs_to_offer(*job_store_.database().read())) {
      const std::string number = std::to_string(job);
      const std::string subject = stream_ + "." + number;
      if (held.contains(subject)) continue;
      check_nats(js_Publish(nullptr, nats_.jetstream(), subject.c_str(), number.data(),
                            static_cast<int>(number.size()), nullptr, nullptr),
                 "publish a job");
    }
    while (close_a_spent_job()) {
    }
  }

 private:
  void declare_stream(const std::string& name, const std::string& subject, jsRetentionPolicy retention) {
    const char* subjects = subject.c_str();
    jsStreamConfig config;
    jsStreamConfig_Init(&config);
    config.Name = name.c_str();
    config.Subjects = &subjects;
    config.SubjectsLen = 1;
    config.Retention = retention;
    config.Storage = js_FileStorage;
    jsErrCode error{};
    const natsStatus status = js_AddStream(nullptr, nats_.jetstream(), &config, nullptr, &error);
    // An existing stream is kept as it is, because an operator may have changed it, say to add replicas.
    if (error != JSStreamNameExistErr) check_nats(status, "make the stream " + name);
  }

  void declare_consumer(std::chrono::nanoseconds ack_wait) {
    jsConsumerConfig config;
    jsConsumerConfig_Init(&config);
    config.Durable = kConsumer;
    config.AckPolicy = js_AckExplicit;
    config.AckWait = ack_wait.count();
    config.MaxDeliver = kMaxDeliveries;
    check_nats(js_AddConsumer(nullptr, nats_.jetstream(), stream_.c_str(), &config, nullptr, nullptr),
               "make the workers' consumer");
  }

  std::set<std::string> held_subjects() {
    jsOptions options;
    jsOptions_Init(&options);
    options.Stream.Info.SubjectsFilter = job_subjects_.c_str();
    jsStreamInfo* info = nullptr;
    check_nats(js_GetStreamInfo(&info, nats_.jetstream(), stream_.c_str(), &options, nullptr),
               "read the stream");
    const Owned<jsStreamInfo> owned(info, jsStreamInfo_Destroy);
    if (info->State.Consumers == 0) throw base::HostError("NATS: the workers' consumer is gone");
    std::set<std::string> subjects;
    const jsStreamStateSubjects* held = info->State.Subjects;
    for (int i = 0; held != nullptr && i < held->Count; ++i) subjects.emplace(held->List[i].Subject);
    return subjects;
  }

  bool close_a_spent_job() {
    jsCtx* js = nats_.jetstream();
    natsMsg* notice = nullptr;
    const natsStatus status =
        js_GetLastMsg(&notice, js, spent_stream_.c_str(), spent_notices_.c_str(), nullptr, nullptr);
    if (status == NATS_NOT_FOUND) return false;
    check_nats(status, "read the notices of spent jobs");
    const Owned<natsMsg> owned(notice, natsMsg_Destroy);
    const json::value said = base::parse_json(natsMsg_GetData(notice), "NATS");
    close_job_at(static_cast<std::uint64_t>(base::Fields(said, "NATS").number("stream_seq").value_or(0)));
    check_nats(js_DeleteMsg(js, spent_stream_.c_str(), natsMsg_GetSequence(notice), nullptr, nullptr),
               "remove a notice");
    return true;
  }

  void close_job_at(std::uint64_t sequence) {
    natsMsg* message = nullptr;
    const natsStatus status =
        js_GetMsg(&message, nats_.jetstream(), stream_.c_str(), sequence, nullptr, nullptr);
    if (status == NATS_NOT_FOUND) return;
    check_nats(status, "read a spent job");
    const Owned<natsMsg> owned(message, natsMsg_Destroy);
    if (const std::optional<Job> job = job_store_.start(job_in(message)))
      job_store_.finish(*job, out_of_tries_result(*job));
    check_nats(js_DeleteMsg(nats_.jetstream(), stream_.c_str(), sequence, nullptr, nullptr),
               "remove a spent job");
  }

  NatsConnection nats_;
  LocalJobStore& job_store_;
  std::string stream_;
  std::string job_subjects_;
  std::string spent_stream_;
  std::string spent_notices_;
};

}  // namespace

void check_broker_url(const std::string& url) {
  if (url.starts_with("nats://") || url.starts_with("tls://")) return;
  throw base::UserError("--queue takes a NATS server's address, as in nats://127.0.0.1:4222");
}

std::string stream_name(Connection& db) { return "judge_" + find_setting(db, "instance").value(); }

void dispatch_jobs(const Broker& broker, std::chrono::seconds ack_wait, LocalJobStore& jobs,
                   std::atomic<bool>& up, const std::stop_token& stop) {
  std::string complaint;
  while (!stop.stop_requested()) {
    try {
      Dispatcher dispatcher(broker, ack_wait, jobs);
      while (!stop.stop_requested()) {
        const std::uint64_t seen = jobs.signal().count();
        dispatcher.round();
        if (!up.exchange(true)) log_info("broker_up", {{"stream", broker.stream}});
        jobs.signal().wait(seen, kRound, stop);
      }
    } catch (const std::exception& error) {
      if (up.exchange(false) || complaint != error.what())
        log_error("broker_down", {{"error", error.what()}});
      complaint = error.what();
      base::pause_for(kRound / 2, stop);
    }
  }
}

}  // namespace judge::server
