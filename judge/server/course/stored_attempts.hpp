// The daemon's submissions to one problem, as a source of attempts. Not thread-safe.
#pragma once

#include <map>
#include <string>

#include "judge/course/attempts.hpp"
#include "judge/server/course/marking_cache.hpp"
#include "judge/server/store/submissions.hpp"
#include "judge/server/work/pack_cache.hpp"

namespace judge::server {

// The daemon judges a submission on the whole pack, and an assignment's groups are scored from that result.
// `judge` is called only if the run on the whole pack skipped a test that those groups need, or the pack has
// its own grader.
struct MarkingResources {
  PackCache& packs;
  MarkingCache& cache;
  course::Judge judge;
};

class StoredAttempts final : public course::AttemptSource {
 public:
  StoredAttempts(Connection& db, std::string problem, MarkingResources resources)
      : db_(db), problem_(std::move(problem)), resources_(std::move(resources)) {}

  std::vector<course::Attempt> attempts(const std::string& student) override;
  model::Submission submission(const course::Attempt& attempt) override;
  Words file_names(const course::Attempt& attempt) override;
  model::Result result(const course::Attempt& attempt, const course::Assignment& assignment) override;
  bool uses_an_attempt(const course::Attempt& attempt, const course::Assignment& assignment) override;

  // That version of the pack, narrowed to the groups. Its files may be gone. Throws UserError if it lacks
  // one.
  std::shared_ptr<const model::Pack> selection(const std::string& version, const Words& groups);

  bool awaits_a_result() const;  // whether any attempt given so far is not judged yet

  // Frees the entries of the attempts given so far, which must not be passed in again.
  void forget() { entries_.clear(); }

 private:
  const Entry& entry_of(const course::Attempt& attempt) const;
  bool is_unreadable(const Entry& entry);
  GroupsScore score_on_groups(const course::Attempt& attempt, const Words& groups);
  const model::Pack& pack_at(const std::string& version);

  Connection& db_;
  std::string problem_;
  MarkingResources resources_;
  std::map<std::string, std::vector<Entry>> entries_;  // by student, newest first
  std::map<std::string, PackCache::Shared> packs_;     // by version, so that each is unpacked only once
};

}  // namespace judge::server
