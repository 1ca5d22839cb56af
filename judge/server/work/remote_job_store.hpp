// The daemon as `judge worker` sees it, through the API's worker routes.
#pragma once

#include "judge/base/files.hpp"
#include "judge/server/client/client.hpp"
#include "judge/server/work/job_store.hpp"

namespace judge::server {

class RemoteJobStore : public JobStore {
 public:
  explicit RemoteJobStore(Client& client) : client_(client) {}

  // The name of the daemon's JetStream stream.
  std::string stream();

  std::optional<Job> start(Id job) override;
  void save_pack(const std::string& hash, const fs::path& file) override;
  std::string upload(const std::string& hash) override;
  void report(const Job& job, const Step& step) override;
  void finish(const Job& job, const model::Result& result) override;

 private:
  void require_intact(const std::string& hash, const std::string& found) const;

  Client& client_;
};

}  // namespace judge::server
