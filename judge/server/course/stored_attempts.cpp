#include "judge/server/course/stored_attempts.hpp"

#include <algorithm>

#include "judge/base/words.hpp"
#include "judge/engine/score/scoring.hpp"
#include "judge/model/pack/selection.hpp"
#include "judge/model/submission/listing.hpp"
#include "judge/server/store/blobs.hpp"
#include "judge/server/store/results.hpp"

namespace judge::server {
namespace {

constexpr const char* kJudgeFailed = "the judge failed; rejudge";
constexpr std::size_t kMostCachedNames = 30;

model::Result unknown_result(std::string why) {
  return {.verdict = model::Verdict::JE, .message = std::move(why)};
}

Selection select_without_files(const model::Pack& whole, const Words& groups) {
  for (const std::string& group : groups) {
    try {
      model::select_tests(whole, {group}, {});
    } catch (const base::UserError&) {
      return {.absent_group = group};
    }
  }
  model::Pack selected = model::select_tests(whole, groups, {});
  selected.unpacked.reset();
  return {std::make_shared<const model::Pack>(std::move(selected))};
}

std::string selection_key(const std::string& version, const Words& groups) {
  return version + base::join(groups, "\n") + '\n';
}

}  // namespace

std::vector<course::Attempt> StoredAttempts::attempts(const std::string& student) {
  const auto [place, is_new] = entries_.try_emplace(student);
  if (is_new) place->second = list_entries(db_, {.user = student, .problem = problem_});
  std::vector<course::Attempt> all;
  for (const Entry& entry : place->second) {
    all.push_back({.time = course::Time(std::chrono::seconds(entry.submitted_at / 1000)),
                   .student = student,
                   .id = entry.id,
                   .id_gives_order = true});
  }
  return all;
}

bool StoredAttempts::awaits_a_result() const {
  return std::ranges::any_of(entries_, [](const auto& own) {
    return std::ranges::any_of(own.second, [](const Entry& entry) { return !entry.verdict; });
  });
}

const Entry& StoredAttempts::entry_of(const course::Attempt& attempt) const {
  return *std::ranges::lower_bound(entries_.at(attempt.student), attempt.id, std::greater(), &Entry::id);
}

model::Submission StoredAttempts::submission(const course::Attempt& attempt) {
  const Entry& entry = entry_of(attempt);
  model::Submission opened = model::open_upload(entry.filename, load_blob(db_, entry.source));
  if (!entry.chosen_language.empty()) opened.language = entry.chosen_language;
  return opened;
}

Words StoredAttempts::file_names(const course::Attempt& attempt) {
  const Entry& entry = entry_of(attempt);
  const std::string key = entry.source + entry.filename;
  if (std::optional<Words> known = resources_.cache.file_names.find(key)) return std::move(*known);
  Words names = model::names_in_upload(entry.filename, load_blob(db_, entry.source));
  return names.size() <= kMostCachedNames ? resources_.cache.file_names.put(key, std::move(names)) : names;
}

bool StoredAttempts::is_unreadable(const Entry& entry) {
  return entry.verdict == model::Verdict::CE &&
         load_outline(db_, entry.id).reason == model::JudgeReason::unreadable_submission;
}

// One that is not judged yet does, so that many uploads at once cannot pass the limit.
bool StoredAttempts::uses_an_attempt(const course::Attempt& attempt,
                                     const course::Assignment& /*assignment*/) {
  const Entry& entry = entry_of(attempt);
  return !entry.first_was_je && !is_unreadable(entry);
}

model::Result StoredAttempts::result(const course::Attempt& attempt, const course::Assignment& assignment) {
  const Entry& entry = entry_of(attempt);
  if (!entry.verdict) return unknown_result("not judged yet");
  GroupsScore scored{*entry.verdict, entry.score, entry.max_score};
  if (!assignment.groups.empty()) scored = score_on_groups(attempt, assignment.groups);
  if (!scored.score) return unknown_result(kJudgeFailed);
  model::Result result{.verdict = scored.verdict, .score = scored.score, .max_score = scored.max_score};
  if (is_unreadable(entry)) result.reason = model::JudgeReason::unreadable_submission;
  return result;
}

const model::Pack& StoredAttempts::pack_at(const std::string& version) {
  PackCache::Shared& pack = packs_[version];
  if (!pack) pack = resources_.packs.borrow(problem_, version);
  return *pack;
}

std::shared_ptr<const model::Pack> StoredAttempts::selection(const std::string& version,
                                                             const Words& groups) {
  const std::string key = selection_key(version, groups);
  std::optional<Selection> known = resources_.cache.selections.find(key);
  if (!known) known = resources_.cache.selections.put(key, select_without_files(pack_at(version), groups));
  if (known->pack) return known->pack;
  throw base::UserError("its result has no group " + known->absent_group +
                        "; mend the course file, or rejudge");
}

GroupsScore StoredAttempts::score_on_groups(const course::Attempt& attempt, const Words& groups) {
  const Entry& entry = entry_of(attempt);
  auto& scores = resources_.cache.scores;
  std::string key = selection_key(entry.pack_version, groups) + entry.outline;
  const bool has_key = !entry.outline.empty();
  std::optional<GroupsScore> scored = has_key ? scores.find(key) : std::nullopt;
  if (!scored) {
    const auto result = engine::rescore(*selection(entry.pack_version, groups), load_outline(db_, entry.id));
    scored = result ? GroupsScore{result->verdict, result->score, result->max_score}
                    : GroupsScore{.must_be_judged = true};
    if (has_key) scores.put(key, *scored);
  }
  if (!scored->must_be_judged) return *scored;

  key += std::to_string(entry.id);
  if (const auto known = scores.find(key)) return *known;
  const model::Result result =
      resources_.judge(model::select_tests(pack_at(entry.pack_version), groups, {}), submission(attempt));
  const GroupsScore judged{result.verdict, result.score, result.max_score};
  return judged.score ? scores.put(key, judged) : judged;
}

}  // namespace judge::server
