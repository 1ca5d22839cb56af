// Who is in the class, and which of them a name or a number means. A doubtful match is no match.
// Names and keys match in either Unicode form.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "judge/base/aliases.hpp"

namespace judge::course {

struct Person {
  std::string id;  // unique in the roster
  std::string name;
  std::string email;
  std::string section;
  std::string team;               // as the roster has it; teams.hpp says who are partners
  std::vector<std::string> keys;  // all else that identifies them: login, student number, "Participant 7"
  std::string encoding_advice;    // set if the name may be garbled, as it came from a file that is not UTF-8
};

// "1234 (Student One)".
std::string label_of(const Person& person);

class Roster {
 public:
  Roster() = default;
  explicit Roster(std::vector<Person> people);

  const std::vector<Person>& people() const { return people_; }

  // By id, else by another key or e-mail address. Letter case and a number's leading zeros decide only
  // between people who differ in nothing else.
  const Person* find_by_key(std::string_view key) const;
  // "Doe, Jane", "Jane Doe" and "doejane" are one name. None if two people have it.
  const Person* find_by_name(std::string_view name) const;
  // By key, else by name.
  const Person* find(std::string_view key_or_name) const;
  // Finds the person whom a course site, or another list, knows as `other`. If both come from one site, that
  // site's numbers decide. Otherwise a shared key decides, unless it is a bare number and the name belongs to
  // someone else. The name is tried last.
  const Person* counterpart(const Person& other) const;

  // For when `sought` was not found: adds the advice about each encoding that may be the cause.
  void explain_mismatch(const Person& sought, Words& sentences) const;

 private:
  using Index = std::map<std::string, std::set<std::size_t>>;
  const Person* only(const Index& index, const std::string& key) const;

  std::vector<Person> people_;
  Index ids_;
  Index keys_;
  Index names_;
  std::string encoding_advice_;
};

// The letters and digits alone, in lower case and composed.
std::string squashed(std::string_view text);
// Whether it has nothing but digits.
bool is_number(std::string_view key);
// Appends the sentence, unless it is empty or there already.
void add_once(Words& sentences, const std::string& sentence);

// Whether these are one name, as Roster::find_by_name sees it.
bool same_name(std::string_view a, std::string_view b);
// A much looser test than same_name, because people go by other first names and sites mangle accents.
// True if either name is empty.
bool share_a_name(std::string_view a, std::string_view b);

// Keys for a Canvas user id, and for a number in one Moodle assignment, which is not the user id.
std::string canvas_key(std::string_view number);
std::string participant_key(std::string_view number);

}  // namespace judge::course
