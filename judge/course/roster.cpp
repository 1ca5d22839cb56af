#include "judge/course/roster.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/unicode.hpp"
#include "judge/base/words.hpp"

namespace judge::course {
namespace {

// The name without separators, starting at each of its words in turn.
std::set<std::string> name_forms(std::string_view name) {
  Words words = base::alphanumeric_words(name);
  std::set<std::string> forms;
  for (std::size_t i = 0; i < words.size(); ++i) {
    forms.insert(base::join(words, ""));
    std::ranges::rotate(words, words.begin() + 1);
  }
  return forms;
}

// The person's key that starts with that site's prefix, or nothing.
std::string site_key_of(const Person& person, const std::string& prefix) {
  const auto found =
      std::ranges::find_if(person.keys, [&](const auto& key) { return key.starts_with(prefix); });
  return found == person.keys.end() ? "" : *found;
}

// Spreadsheets drop the leading zeros of student numbers.
std::string folded_key(std::string_view key) {
  key = base::trim(key);
  while (is_number(key) && key.size() > 1 && key.starts_with('0')) key.remove_prefix(1);
  return base::folded(key);
}

}  // namespace

std::string squashed(std::string_view text) { return base::join(base::alphanumeric_words(text), ""); }

bool is_number(std::string_view key) { return key.find_first_not_of("0123456789") == std::string_view::npos; }

void add_once(Words& sentences, const std::string& sentence) {
  if (!sentence.empty() && std::ranges::count(sentences, sentence) == 0) sentences.push_back(sentence);
}

std::string label_of(const Person& person) {
  return person.name.empty() || person.name == person.id ? person.id
                                                         : fmt::format("{} ({})", person.id, person.name);
}

Roster::Roster(std::vector<Person> people) : people_(std::move(people)) {
  for (std::size_t i = 0; i < people_.size(); ++i) {
    const Person& person = people_[i];
    ids_[base::composed(person.id)].insert(i);
    if (encoding_advice_.empty()) encoding_advice_ = person.encoding_advice;
    for (const std::string& key : person.keys) keys_[folded_key(key)].insert(i);
    for (const std::string& key : {person.id, person.email, person.email.substr(0, person.email.find('@'))}) {
      keys_[folded_key(key)].insert(i);
    }
    for (const std::string& form : name_forms(person.name)) names_[form].insert(i);
  }
}

const Person* Roster::only(const Index& index, const std::string& key) const {
  const auto found = index.find(key);
  return key.empty() || found == index.end() || found->second.size() != 1 ? nullptr
                                                                          : &people_[*found->second.begin()];
}

const Person* Roster::find_by_key(std::string_view key) const {
  const Person* exact = only(ids_, base::composed(key));
  return exact != nullptr ? exact : only(keys_, folded_key(key));
}

const Person* Roster::find_by_name(std::string_view name) const { return only(names_, squashed(name)); }

const Person* Roster::find(std::string_view key_or_name) const {
  const Person* by_key = find_by_key(key_or_name);
  return by_key != nullptr ? by_key : find_by_name(key_or_name);
}

const Person* Roster::counterpart(const Person& other) const {
  for (const std::string& site : {participant_key(""), canvas_key("")}) {
    const std::string key = site_key_of(other, site);
    const auto next = keys_.lower_bound(base::lower_case(site));
    if (key.empty() || next == keys_.end() || !next->first.starts_with(base::lower_case(site))) continue;
    const Person* found = find_by_key(key);
    // Moodle writes a team's number just as it does a participant's.
    const bool is_team =
        found != nullptr && site == participant_key("") && !share_a_name(found->name, other.name);
    return is_team ? nullptr : found;
  }
  const Person* same_named = find_by_name(other.name.empty() ? other.id : other.name);
  std::vector<std::string> keys{other.id, other.email};
  keys.insert(keys.end(), other.keys.begin(), other.keys.end());
  for (const std::string& key : keys) {
    const Person* found =
        participant_key(key) == site_key_of(other, participant_key("")) ? nullptr : find_by_key(key);
    if (found == nullptr) continue;
    if (!is_number(key) || same_named == nullptr || same_name(found->name, other.name)) return found;
  }
  return same_named;
}

void Roster::explain_mismatch(const Person& sought, Words& sentences) const {
  add_once(sentences, sought.encoding_advice);
  add_once(sentences, encoding_advice_);
}

bool same_name(std::string_view a, std::string_view b) {
  return name_forms(a).contains(squashed(b)) || name_forms(b).contains(squashed(a));
}

bool share_a_name(std::string_view a, std::string_view b) {
  const auto within = [](std::string_view part, const std::string& whole) {
    return std::ranges::any_of(base::alphanumeric_words(part), [&](const std::string& word) {
      return word.size() > 1 && whole.find(word) != std::string::npos;
    });
  };
  return a.empty() || b.empty() || same_name(a, b) || within(a, squashed(b)) || within(b, squashed(a));
}

std::string canvas_key(std::string_view number) { return fmt::format("Canvas {}", number); }
std::string participant_key(std::string_view number) { return fmt::format("Participant {}", number); }

}  // namespace judge::course
