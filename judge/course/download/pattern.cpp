#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/course/download/names.hpp"

namespace judge::course {
namespace {

// One step of a pattern: literal text to match, and then a field to fill.
struct PatternStep {
  std::string literal;
  std::string field;  // "*" takes anything; empty at the end
};

std::vector<PatternStep> pattern_steps(std::string_view pattern) {
  const std::vector<std::string> fields{"student", "name", "time", "attempt", "file"};
  std::vector<PatternStep> steps;
  for (std::size_t at = 0; (at = pattern.find_first_of("{*")) != std::string_view::npos;) {
    const std::size_t end = pattern[at] == '*' ? at : pattern.find('}', at);
    const std::string field(end == at ? "*" : pattern.substr(at + 1, end - at - 1));
    if (end == std::string_view::npos || (end != at && std::ranges::count(fields, field) == 0)) {
      throw base::UserError(fmt::format("--pattern: {} is no field; the fields are {{{}}} and *",
                                        base::quote(pattern.substr(at, end - at + 1)),
                                        base::join(fields, "}, {")));
    }
    steps.push_back({std::string(pattern.substr(0, at)), field});
    pattern.remove_prefix(end + 1);
  }
  if (std::ranges::count(steps, "student", &PatternStep::field) != 1) {
    throw base::UserError("--pattern must hold {student} once, as in 'hw3-{student}_{file}'");
  }
  steps.push_back({std::string(pattern), ""});
  return steps;
}

// Each field takes as little as it can, unless taking more gives a student who is on the roster.
class PatternMatch {
 public:
  PatternMatch(const std::vector<PatternStep>& steps, const Roster& roster, const TimeZone& zone)
      : steps_(steps), roster_(roster), zone_(zone) {}

  std::optional<NameParts> of(std::string_view name) {
    match(0, name, {});
    return best_;
  }

 private:
  void match(std::size_t index, std::string_view rest, const NameParts& parts) {
    const PatternStep& step = steps_[index];
    if (tries_left_ == 0 || !rest.starts_with(step.literal)) return;
    --tries_left_;
    rest.remove_prefix(step.literal.size());
    if (step.field.empty()) {
      if (rest.empty()) offer(parts);
      return;
    }
    for (std::size_t size = step.field == "*" ? 0 : 1; size <= std::min(rest.find('/'), rest.size());
         ++size) {
      if (!rest.substr(size).starts_with(steps_[index + 1].literal)) continue;
      NameParts more = parts;
      if (fill(more, step.field, std::string(rest.substr(0, size))))
        match(index + 1, rest.substr(size), more);
    }
  }

  bool fill(NameParts& parts, const std::string& field, const std::string& text) const {
    if (field == "student") parts.who.id = text;
    if (field == "name") parts.who.name = text;
    if (field == "file") parts.file = text;
    if (field == "attempt") {
      if (text.size() > 6 || text.find_first_not_of("0123456789") != std::string::npos) return false;
      parts.attempt = std::stoi(text) + 1;  // 0 is for none, and some count from 0
    }
    try {
      if (field == "time") parts.time = zone_.submitted(text);
    } catch (const base::UserError&) {
      return false;
    }
    return true;
  }

  void offer(const NameParts& parts) {
    const bool longer = best_ && parts.who.id.size() > best_->who.id.size();
    if (!best_ || (longer && roster_.find(parts.who.id) != nullptr)) best_ = parts;
  }

  const std::vector<PatternStep>& steps_;
  const Roster& roster_;
  const TimeZone& zone_;
  std::optional<NameParts> best_;
  int tries_left_ = 20000;  // bounds the backtracking on a name that is all separators
};

}  // namespace

Readings read_patterned_names(const std::vector<std::string>& names, const std::string& pattern,
                              const Roster& roster, const TimeZone& zone) {
  const std::vector<PatternStep> steps = pattern_steps(pattern);
  Readings readings;
  readings.reserve(names.size());
  for (const std::string& name : names) readings.push_back(PatternMatch(steps, roster, zone).of(name));
  return readings;
}

}  // namespace judge::course
