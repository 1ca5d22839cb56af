// The daemon's submissions to one problem, as a source of attempts. Not thread-safe.
#pragma once

#include "judge/course/attempts.hpp"
#include "judge/server/store/database.hpp"
#include "judge/server/store/sqlite.hpp"
#include "judge/server/store/submissions.hpp"
#include "judge/server/work/pack_cache.hpp"

namespace judge::server {

class StoredAttempts final : public course::AttemptSource {
 public:
  // The daemon judges a submission on the whole pack, and an assignment's groups are scored from that
  // result. `judge` is called only if the run on the whole pack skipped a test that those groups need, or
  // the pack has its own grader.
  StoredAttempts(Connection& db, std::string problem, PackCache& packs, course::Judge judge)
      : db_(db), problem_(std::move(problem)), packs_(packs), judge_(std::move(judge)) {}

  std::vector<course::Attempt> attempts(const std::string& student) override;
  model::Submission submission(const course::Attempt& attempt) override;
  Words file_names(const course::Attempt& attempt) override;
  model::Result result(const course::Attempt& attempt, const course::Assignment& assignment) override;

 private:
  std::string upload(const Entry& entry) { return find_blob(db_, entry.source).value(); }
  model::Result result_on_groups(const course::Attempt& attempt, const Words& groups);

  Connection& db_;
  std::string problem_;
  PackCache& packs_;
  course::Judge judge_;
  std::map<Id, Entry> entries_;                                      // those that attempts() has given
  std::map<std::pair<std::string, Words>, model::Pack> selections_;  // by the pack's version and the groups
};

}  // namespace judge::server
