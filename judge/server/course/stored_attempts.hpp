// The daemon's submissions to one problem, as a source of attempts. For one thread.
#pragma once

#include "judge/course/attempts.hpp"
#include "judge/server/store/database.hpp"
#include "judge/server/store/sqlite.hpp"
#include "judge/server/store/submissions.hpp"
#include "judge/server/work/pack_cache.hpp"

namespace judge::server {

class StoredAttempts final : public AttemptSource {
 public:
  // The daemon judges a submission on the whole pack, and an assignment's groups are scored from that result.
  // `judge` is called only where the whole pack stopped before a test that those groups need.
  StoredAttempts(Connection& db, std::string problem, PackCache& packs, Judge judge)
      : db_(db), problem_(std::move(problem)), packs_(packs), judge_(std::move(judge)) {}

  std::vector<Attempt> attempts(const std::string& student) override;
  Submission submission(const Attempt& attempt) override;
  Words file_names(const Attempt& attempt) override;
  Result result(const Attempt& attempt, const Assignment& assignment) override;

 private:
  std::string upload(const Entry& entry) { return find_blob(db_, entry.source).value(); }
  Result result_on_groups(const Attempt& attempt, const Words& groups);

  Connection& db_;
  std::string problem_;
  PackCache& packs_;
  Judge judge_;
  std::map<Id, Entry> entries_;                               // those that attempts() has given
  std::map<std::pair<std::string, Words>, Pack> selections_;  // by the pack's version and the groups
};

}  // namespace judge::server
