// The daemon as `judge worker` sees it, through the API's worker routes.
#pragma once

#include "judge/server/client/client.hpp"
#include "judge/server/work/job_store.hpp"

namespace judge::server {

class RemoteJobStore : public JobStore {
 public:
  explicit RemoteJobStore(Client& client) : client_(client) {}

  // The name of the daemon's JetStream stream.
  std::string stream();

  std::optional<Job> start(Id job) override;
  std::string pack_archive(const std::string& hash) override { return download("packs", hash); }
  std::string upload(const std::string& hash) override { return download("sources", hash); }
  void report(Id job, const Step& step) override;
  void finish(const Job& job, const model::Result& result) override;

 private:
  std::string download(const std::string& kind, const std::string& hash);

  Client& client_;
};

}  // namespace judge::server
