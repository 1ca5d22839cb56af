#include "judge/server/course/stored_attempts.hpp"

#include "judge/base/error.hpp"
#include "judge/engine/score/scoring.hpp"
#include "judge/model/pack/selection.hpp"
#include "judge/model/submission/listing.hpp"

namespace judge::server {
namespace {

constexpr const char* kJudgeFailed = "the judge failed; rejudge";

model::Result unknown_result(std::string why) {
  return {.verdict = model::Verdict::JE, .message = std::move(why)};
}

std::optional<std::string> absent_group(const model::Pack& pack, const Words& groups) {
  for (const std::string& group : groups) {
    try {
      model::select_tests(pack, {group}, {});
    } catch (const base::UserError&) {
      return group;
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<course::Attempt> StoredAttempts::attempts(const std::string& student) {
  std::vector<course::Attempt> all;
  for (Entry& entry : list_entries(db_, {.user = student, .problem = problem_})) {
    all.push_back({.time = course::Time(std::chrono::seconds(entry.submitted_at / 1000)),
                   .student = student,
                   .id = entry.id});
    entries_[all.back().id] = std::move(entry);
  }
  return all;
}

model::Submission StoredAttempts::submission(const course::Attempt& attempt) {
  const Entry& entry = entries_.at(attempt.id);
  model::Submission opened = model::open_upload(entry.filename, upload(entry));
  if (!entry.chosen_language.empty()) opened.language = entry.chosen_language;
  return opened;
}

Words StoredAttempts::file_names(const course::Attempt& attempt) {
  const Entry& entry = entries_.at(attempt.id);
  return model::names_in_upload(entry.filename, upload(entry));
}

model::Result StoredAttempts::result(const course::Attempt& attempt, const course::Assignment& assignment) {
  const Entry& entry = entries_.at(attempt.id);
  if (!entry.verdict) return unknown_result("not judged yet");
  if (!assignment.groups.empty()) return result_on_groups(attempt, assignment.groups);
  // The whole result is loaded only for a CE, because loading is slow. Only a CE's result says more than its
  // row does: whether the upload held a program at all.
  if (entry.verdict == model::Verdict::CE) return load_result(db_, entry.id);
  if (entry.verdict == model::Verdict::JE) return unknown_result(kJudgeFailed);
  return {.verdict = *entry.verdict, .score = entry.score, .max_score = entry.max_score};
}

model::Result StoredAttempts::result_on_groups(const course::Attempt& attempt, const Words& groups) {
  const Entry& entry = entries_.at(attempt.id);
  auto selection = selections_.find({entry.pack_version, groups});
  if (selection == selections_.end()) {
    const std::shared_ptr<const model::Pack> pack = packs_.get(problem_, entry.pack_version);
    if (const auto group = absent_group(*pack, groups)) {
      return unknown_result("its result has no group " + *group + "; mend the course file, or rejudge");
    }
    selection =
        selections_.emplace(std::pair(entry.pack_version, groups), model::select_tests(*pack, groups, {}))
            .first;
  }
  const std::optional<model::Result> result = engine::rescore(selection->second, load_result(db_, entry.id));
  if (!result) return judge_(selection->second, submission(attempt));
  return result->score ? *result : unknown_result(kJudgeFailed);
}

}  // namespace judge::server
