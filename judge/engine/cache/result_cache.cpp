#include "judge/engine/cache/result_cache.hpp"

#include <algorithm>
#include <cmath>

#include "judge/base/error.hpp"
#include "judge/engine/trial/trial.hpp"
#include "judge/model/result/result_json.hpp"

namespace judge::engine {
namespace {

constexpr const char* kResults = "results";

std::array<std::pair<std::string, const std::string*>, 5> named(const Conditions& conditions) {
  return {{{"judge", &conditions.judge},
           {"toolchain", &conditions.toolchain},
           {"driver", &conditions.driver},
           {"oracle", &conditions.oracle},
           {"limits", &conditions.limits}}};
}

}  // namespace

ResultCache::ResultCache(const Cache& cache, std::string key, Conditions conditions)
    : cache_(cache), key_(std::move(key)), conditions_(std::move(conditions)) {
  try {
    if (const auto record = cache.record(kResults, key_)) read(*record);
  } catch (const base::UserError&) {
    miss_reason_ = "the judge changed";
    entries_.clear();
    build_.reset();
  }
}

void ResultCache::read(const std::string& record) {
  const json::value value = base::parse_json(record, "the cache");
  const base::Fields fields(value, "the cache");
  for (const auto& [name, hash] : named(conditions_)) {
    miss_reason_ = "the " + name + " changed";
    if (fields.text(name) != *hash) return;
  }
  miss_reason_.clear();
  const base::Fields build = fields.object("build");
  build_ = {model::Reason::from_word(build.text("reason")), build.text("message"), build.text("output"),
            build.text("sandbox"), build.text("for_staff")};
  const base::Fields tests = fields.object("tests");
  for (const std::string& test : tests.keys()) {
    const base::Fields entry = tests.object(test);
    entries_[test] = {entry.number("time_limit_s").value_or(0), model::test_from_json(entry)};
  }
}

std::optional<model::TestResult> ResultCache::find(const std::string& test) const {
  const auto found = entries_.find(test);
  if (found == entries_.end()) return std::nullopt;
  const auto& [limit, result] = found->second;
  const Seconds now = conditions_.time_limit;
  const bool well_within =
      (result.verdict != model::Verdict::TLE || result.reason == model::JudgeReason::idle) &&
      result.cpu_ms <= 900 * now.count() && result.wall_ms <= 900 * wall_limit_for(now).count();
  return std::abs(limit - now.count()) < 1e-9 || well_within ? std::optional(result) : std::nullopt;
}

std::string ResultCache::why_not_found(const std::string& name, const std::string& test) const {
  if (!miss_reason_.empty()) return miss_reason_;
  if (entries_.contains(test)) return find(test) ? "its whole dialogue was asked for" : "the limits changed";
  const bool known =
      std::ranges::any_of(entries_, [&](const auto& entry) { return entry.second.result.name == name; });
  return known ? "the test changed" : "the test is new";
}

void ResultCache::add(const std::string& test, const model::TestResult& result) {
  if (result.verdict == model::Verdict::JE || result.in_doubt) return;
  std::erase_if(entries_, [&](const auto& entry) { return entry.second.result.name == result.name; });
  entries_[test] = {conditions_.time_limit.count(), result};
  dirty_ = true;
}

void ResultCache::forget() {
  miss_reason_ = "this is a rejudge";
  entries_.clear();
  build_.reset();
}

void ResultCache::set_build(Build build) {
  build_ = std::move(build);
  dirty_ = true;
}

void ResultCache::save() const {
  if (!dirty_ || !build_) return;
  json::object record;
  for (const auto& [name, hash] : named(conditions_)) record[name] = *hash;
  record["build"] = {{"reason", build_->reason.word()},
                     {"message", build_->message},
                     {"output", build_->output},
                     {"sandbox", build_->sandbox},
                     {"for_staff", build_->for_staff}};
  json::object& tests = record["tests"].emplace_object();
  for (const auto& [test, entry] : entries_) {
    json::object stored = model::to_json(entry.result);
    stored["time_limit_s"] = entry.time_limit_s;
    tests[test] = std::move(stored);
  }
  cache_.put_record(kResults, key_, base::to_json_text(record));
}

}  // namespace judge::engine
