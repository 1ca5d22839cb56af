#include "judge/course/roster.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/unicode.hpp"
#include "judge/base/words.hpp"

namespace judge::course {
namespace {

std::string squashed(std::string_view text) { return base::join(base::alphanumeric_words(text), ""); }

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

bool is_number(std::string_view key) { return key.find_first_not_of("0123456789") == std::string_view::npos; }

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
  return base::lower_case(key);
}

// The number in Moodle's "Participant 7", whose first word may be translated. Empty for any other cell.
std::string participant_number(const std::string& cell) {
  const std::size_t last_other = cell.find_last_not_of("0123456789");
  return last_other == std::string::npos ? "" : cell.substr(last_other + 1);
}

struct PersonColumns {
  std::vector<std::size_t> keys;  // the best id first
  std::optional<std::size_t> participant, email, name, first, last, section, team;
  bool from_canvas = false;

  explicit PersonColumns(const PeopleTable& table) {
    for (const char* heading :
         {"id", "username", "user name", "login", "login id", "sis login id", "netid", "user id",
          "student id", "sis user id", "id number", "student number", "sid", "integration id"}) {
      const auto found = table.column({heading});
      if (found && std::ranges::find(keys, *found) == keys.end()) keys.push_back(*found);
    }
    participant = table.column({"identifier", "identifiant", "identificador"});
    email = table.column(
        {"email", "email address", "mail", "e-mail-adresse", "adresse de courriel", "dirección de correo"});
    name = table.column({"name", "full name", "student name", "student", "vollständiger name", "nom complet",
                         "nombre completo"});
    first = table.column({"first name", "given name", "first", "vorname", "prénom", "nombre"});
    last = table.column(
        {"last name", "surname", "family name", "last", "nachname", "nom de famille", "apellido(s)"});
    section = table.column({"section", "sections", "section name"});
    from_canvas = table.column({"id"}) && table.column({"sis login id", "sis user id"});
    team = table.column({"team", "pair"});
    if (const auto student = table.column({"student"}); student && student != name) keys.push_back(*student);
  }

  std::set<std::size_t> all() const {
    std::set<std::size_t> columns(keys.begin(), keys.end());
    for (const auto& column : {participant, email, name, first, last, section, team}) {
      if (column) columns.insert(*column);
    }
    return columns;
  }
  bool identify() const { return !keys.empty() || participant || email || name || (first && last); }
};

Person person_in(const PeopleTable& table, const PersonColumns& columns, std::size_t row) {
  const auto cell = [&](std::optional<std::size_t> column) {
    return column ? table.file.cell(row, *column) : "";
  };
  Person person{.name = cell(columns.name),
                .email = cell(columns.email),
                .section = cell(columns.section),
                .team = cell(columns.team)};
  if (columns.first || columns.last) {
    // Beside a first name, "Name" is the family name.
    const std::string last = columns.last ? cell(columns.last) : person.name;
    person.name = base::trim(cell(columns.first) + " " + last);
  }
  // Moodle's German worksheet heads its participants "ID", and writes them "Teilnehmer/in7".
  std::string participant = participant_number(cell(columns.participant));
  for (const std::size_t column : columns.keys) {
    std::string key = cell(column);
    // Data tools write a column of numbers with gaps in it as 1201.0.
    if (key.ends_with(".0") && is_number(key.substr(0, key.size() - 2))) key.resize(key.size() - 2);
    if (key.starts_with("Teilnehmer/in") || key.starts_with("Participant ")) {
      participant = participant_number(key);
    } else if (!key.empty()) {
      person.keys.push_back(key);
    }
  }
  const std::string plain = participant.empty() ? cell(columns.participant) : "";
  if (!plain.empty()) person.keys.push_back(plain);
  for (const std::string& id :
       {person.keys.empty() ? "" : person.keys[0], participant, person.email, person.name}) {
    if (person.id.empty()) person.id = id;
  }
  if (columns.from_canvas && !person.id.empty()) person.keys.push_back(canvas_key(person.id));
  if (!participant.empty()) person.keys.push_back(participant_key(participant));
  return person;
}

// Of the first rows, the one with the most known headings.
std::optional<std::size_t> header_row(PeopleTable& table) {
  std::optional<std::size_t> best;
  std::size_t most = 0;
  for (table.header = 0; table.header < std::min<std::size_t>(table.file.rows.size(), 30); ++table.header) {
    const PersonColumns columns(table);
    if (!columns.identify() || columns.all().size() <= most) continue;
    most = columns.all().size();
    best = table.header;
  }
  return best;
}

// Canvas puts rows of settings below its headings, and spreadsheets gather totals and notes at the end.
bool holds_person(const PeopleTable& table, const PersonColumns& columns, std::size_t row,
                  const Person& person) {
  const std::set<std::string> labels{"", "pointspossible", "total", "totals", "average", "mean"};
  const bool label =
      labels.contains(squashed(person.id)) && (person.name.empty() || person.name == person.id);
  const bool canvas_dummy = columns.from_canvas && person.name == "Student, Test";
  const bool repeats_headings = table.file.rows[row] == table.file.rows[table.header];
  const bool comment = table.file.cell(row, 0).starts_with('#');
  const bool only_one_cell = std::ranges::count_if(table.file.rows[row], [](const auto& cell) {
                               return !base::trim(cell).empty();
                             }) == 1;
  const bool footnote = only_one_cell && columns.all().size() > 1 && base::words_of(person.id).size() > 4;
  return !label && !canvas_dummy && !repeats_headings && !comment && !footnote;
}

void read_people(PeopleTable& table) {
  const PersonColumns columns(table);
  table.identity = columns.all();
  for (std::size_t row = table.header + 1; row < table.file.rows.size(); ++row) {
    Person person = person_in(table, columns, row);
    if (!holds_person(table, columns, row, person)) continue;
    const CsvRow& cells = table.file.rows[row];
    for (std::size_t column = table.file.rows[table.header].size(); column < cells.size(); ++column) {
      if (table.file.cell(row, column).empty()) continue;
      table.file.fail(row, fmt::format("more cells than headings; put a cell that holds {} in double quotes",
                                       base::quote(std::string(1, table.file.separator))));
    }
    if (person.id.find("E+") != std::string::npos && csv_number(person.id)) {
      table.file.fail(row,
                      fmt::format("a spreadsheet has rounded the id {}; export the file again", person.id));
    }
    table.rows.push_back(row);
    table.people.push_back(std::move(person));
  }
}

[[noreturn]] void refuse_headings(const CsvFile& file) {
  throw base::UserError(file.origin +
                        ": no row of headings says who is who; head a column ID, Username, Email or Name");
}

}  // namespace

std::string label_of(const Person& person) {
  return person.name.empty() || person.name == person.id ? person.id
                                                         : fmt::format("{} ({})", person.id, person.name);
}

Roster::Roster(std::vector<Person> people) : people_(std::move(people)) {
  for (std::size_t i = 0; i < people_.size(); ++i) {
    const Person& person = people_[i];
    ids_[person.id].insert(i);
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
  const Person* exact = only(ids_, std::string(key));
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

std::optional<std::size_t> PeopleTable::column(const std::vector<std::string>& headings) const {
  const CsvRow& cells = file.rows[header];
  for (const std::string& heading : headings) {
    const auto found = std::ranges::find(cells, squashed(heading), squashed);
    if (found != cells.end()) return found - cells.begin();
  }
  return std::nullopt;
}

PeopleTable parse_people_table(std::string_view bytes, std::string origin) {
  PeopleTable table{.file = parse_csv(bytes, std::move(origin))};
  const auto header = header_row(table);
  if (!header) refuse_headings(table.file);
  table.header = *header;
  read_people(table);
  return table;
}

Roster parse_roster(std::string_view bytes, std::string origin) {
  PeopleTable table{.file = parse_csv(bytes, std::move(origin))};
  const auto header = header_row(table);
  if (!header) {
    if (std::ranges::any_of(table.file.rows, [](const CsvRow& row) { return row.size() > 1; }))
      refuse_headings(table.file);
    table.file.rows.insert(table.file.rows.begin(), CsvRow{"id"});
  }
  table.header = header.value_or(0);
  read_people(table);
  std::map<std::string, Person> seen;
  std::vector<Person> people;
  for (std::size_t i = 0; i < table.people.size(); ++i) {
    const Person& person = table.people[i];
    const auto [first, is_new] = seen.emplace(person.id, person);
    if (is_new) people.push_back(person);
    // A repeated id is allowed only if the rows agree, as when one person is listed for a lecture and its
    // lab. If the id is just a name, the rows may be two people, so that is an error too.
    if (!is_new && (first->second.name != person.name || first->second.email != person.email ||
                    person.id == person.name)) {
      table.file.fail(table.rows[i], fmt::format("{} is listed twice; give each person an ID of their own",
                                                 base::quote(person.id)));
    }
  }
  if (people.empty()) throw base::UserError(table.file.origin + ": lists nobody");
  return Roster(std::move(people));
}

std::string canvas_key(std::string_view number) { return fmt::format("Canvas {}", number); }
std::string participant_key(std::string_view number) { return fmt::format("Participant {}", number); }

}  // namespace judge::course
