#include "judge/course/download/names.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <set>

#include "judge/base/error.hpp"
#include "judge/base/words.hpp"

namespace judge::course {
namespace {

constexpr std::size_t kNowhere = std::string::npos;

bool is_site_number(std::string_view word) {
  return !word.empty() && word[0] != '0' && word.find_first_not_of("0123456789") == kNowhere;
}

std::string words_between(const std::vector<std::string_view>& words, std::size_t from, std::size_t to) {
  return base::join({words.begin() + from, words.begin() + to}, "_");
}

struct CanvasReading {
  NameParts parts;
  int user_digits = 0;
  int file_digits = 0;
};

std::vector<CanvasReading> canvas_readings(const std::string& name) {
  const std::vector<std::string_view> words = base::split(name, '_');
  std::vector<CanvasReading> readings;
  for (std::size_t at = 1; at + 1 < words.size(); ++at) {
    const bool anonymous =
        words[at - 1] == "anon" && !words[at].empty() && (at == 1 || (at == 2 && words[0] == "LATE"));
    const bool has_file = is_site_number(words[at + 1]) && at + 2 < words.size();
    const bool typed = at + 2 == words.size() && (words.back() == "text.html" || words.back() == "link.html");
    if (!(anonymous || is_site_number(words[at])) || !(has_file || typed)) {
      if (readings.empty()) continue;
      break;  // numbers further on are part of the student's own file name
    }
    const bool late = anonymous ? at == 2 : at > 1 && base::lower_case(words[at - 1]) == "late";
    const std::string id(words[at]);
    readings.push_back({{.who = {.id = id,
                                 .name = anonymous ? "" : words_between(words, 0, late ? at - 1 : at),
                                 .keys = {canvas_key(id)}},
                         .marked_late = late,
                         .file = words_between(words, at + (has_file ? 2 : 1), words.size())},
                        static_cast<int>(id.size()),
                        static_cast<int>(words[at + 1].size())});
    if (late || anonymous) break;
  }
  return readings;
}

NameParts likeliest(const std::vector<CanvasReading>& readings, const CanvasReading& usual,
                    const Roster& roster) {
  const auto enrolled = [&](const CanvasReading& reading) {
    return roster.find_by_key(reading.parts.who.id) != nullptr;
  };
  const auto oddness = [&](const CanvasReading& reading) {
    return std::pair(!enrolled(reading), std::abs(reading.user_digits - usual.user_digits) +
                                             std::abs(reading.file_digits - usual.file_digits));
  };
  NameParts parts = std::ranges::min(readings, {}, oddness).parts;
  parts.in_doubt = readings.size() > 1 && std::ranges::count_if(readings, enrolled) != 1;
  return parts;
}

std::optional<NameParts> moodle_reading(const std::string& name) {
  constexpr std::string_view anchor = "_assignsubmission_";
  const std::size_t at = name.find(anchor);
  if (at == kNowhere || at == 0) return std::nullopt;
  const std::vector<std::string_view> words = base::split(std::string_view(name).substr(0, at), '_');
  NameParts parts{.who = {.id = name.substr(0, at), .name = std::string(words[0])}};
  if (words.size() > 1 && is_site_number(words.back())) {
    parts.who.id = words.back();
    parts.who.keys.assign(words.begin() + 1, words.end() - 1);  // sites add a username or an address
    parts.who.keys.push_back(participant_key(parts.who.id));
  }
  if (parts.who.name == "Participant") parts.who.name.clear();
  const std::size_t plugin_end = name.find('_', at + anchor.size());
  if (plugin_end != kNowhere) parts.file = name.substr(plugin_end + 1);
  return parts;
}

// The id that this returns is still "assignment_username"; the caller removes the assignment's title.
std::optional<NameParts> blackboard_reading(const std::string& name, const TimeZone& zone) {
  constexpr std::string_view anchor = "_attempt_";
  constexpr std::size_t stamp = std::string_view("2026-02-10-23-59-00").size();
  for (std::size_t at = name.find(anchor, 1); at != kNowhere; at = name.find(anchor, at + 1)) {
    const std::string rest = name.substr(at + anchor.size());
    if (rest.size() <= stamp || rest.find_first_not_of("0123456789-") != stamp) continue;
    try {
      return NameParts{.who = {.id = name.substr(0, at)},
                       .time = zone.submitted(rest.substr(0, stamp)),
                       .file = rest.substr(stamp + 1),
                       .is_receipt = rest.substr(stamp) == ".txt"};
    } catch (const base::UserError&) {
      return std::nullopt;
    }
  }
  return std::nullopt;
}

// The prefix "assignment_" of the ids. It ends where a known username starts, and otherwise is
// what all the ids start with.
std::string blackboard_title(const std::vector<std::string>& ids, const std::vector<std::string>& usernames) {
  std::string title = ids.front();
  for (const std::string& id : ids) title.erase(std::ranges::mismatch(title, id).in1 - title.begin());
  title.erase(title.rfind('_') + 1);
  for (const std::string& username : usernames) {
    for (const std::string& id : ids) {
      if (!id.ends_with("_" + username)) continue;
      title.resize(std::min(title.size(), id.size() - username.size()));
    }
  }
  return title;
}

}  // namespace

Readings read_canvas_names(const std::vector<std::string>& names, const Roster& roster) {
  std::vector<std::vector<CanvasReading>> all;
  CanvasReading usual{.user_digits = 6, .file_digits = 8};
  for (const std::string& name : names) {
    const auto& readings = all.emplace_back(canvas_readings(name));
    if (readings.size() == 1 && !readings[0].parts.file.ends_with(".html")) usual = readings[0];
  }
  Readings chosen;
  chosen.reserve(all.size());
  for (const auto& readings : all) {
    chosen.push_back(readings.empty() ? std::nullopt : std::optional(likeliest(readings, usual, roster)));
  }
  return chosen;
}

Readings read_moodle_names(const std::vector<std::string>& names) {
  Readings readings(names.size());
  std::ranges::transform(names, readings.begin(), moodle_reading);
  return readings;
}

Readings read_blackboard_names(const std::vector<std::string>& names,
                               const std::vector<std::string>& usernames, const TimeZone& zone) {
  Readings readings;
  std::vector<std::string> ids;
  for (const std::string& name : names) {
    if (const auto& parts = readings.emplace_back(blackboard_reading(name, zone)))
      ids.push_back(parts->who.id);
  }
  if (ids.empty()) return readings;
  const std::size_t title = blackboard_title(ids, usernames).size();
  for (auto& parts : readings) {
    if (parts && title < parts->who.id.size()) parts->who.id.erase(0, title);
  }
  return readings;
}

Receipt parse_receipt(std::string_view text) {
  Receipt receipt;
  std::string original;
  for (const std::string_view line : base::split(text, '\n')) {
    const std::size_t colon = line.find(':');
    if (colon == kNowhere) continue;
    const std::string_view label = line.substr(0, colon);
    const std::string value(base::trim(line.substr(colon + 1)));
    const std::size_t bracket = value.rfind(" (");
    if (label == "Name" && receipt.username.empty() && bracket != kNowhere && value.ends_with(')')) {
      receipt.name = value.substr(0, bracket);
      receipt.username = value.substr(bracket + 2, value.size() - bracket - 3);
    }
    // Only the last list of files counts, because the student's comments come before
    // it and may hold a false one.
    if (label == "Files") receipt.files.clear();
    if (base::trim(label) == "Original filename") original = value;
    if (base::trim(label) == "Filename") receipt.files.emplace_back(value, original);
  }
  return receipt;
}

bool has_archive_extension(const std::string& name) {
  const std::set<std::string> known{".zip", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst", ".7z", ".rar"};
  return known.contains(base::lower_case(fs::path(name).extension().string()));
}

std::string without_extension(const std::string& file) {
  const std::size_t dot = file.rfind('.');
  std::string stem = file.substr(0, dot == 0 ? kNowhere : dot);
  if (stem.size() > 4 && base::lower_case(stem).ends_with(".tar")) stem.resize(stem.size() - 4);
  return stem;
}

}  // namespace judge::course
