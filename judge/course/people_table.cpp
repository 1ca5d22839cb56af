#include "judge/course/people_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/unicode.hpp"
#include "judge/base/words.hpp"

namespace judge::course {
namespace {

// The number in Moodle's "Participant 7", whose first word may be translated. Empty for any other cell.
std::string participant_number(const std::string& cell) {
  const std::size_t last_other = cell.find_last_not_of("0123456789");
  return last_other == std::string::npos ? "" : cell.substr(last_other + 1);
}

struct PersonColumns {
  std::vector<std::size_t> keys;  // the best id first
  std::optional<std::size_t> participant, email, name, first, last, section, team, github;
  bool from_classroom = false;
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
    github = table.column({"github username", "github login", "github"});
    from_classroom = github && participant && !table.worksheet;
    if (from_classroom) {
      keys.insert(keys.begin(), *std::exchange(participant, std::nullopt));
      if (!team) team = table.column({"group name"});
    }
    if (table.worksheet) {
      participant = Worksheet::kParticipant;
      std::erase(keys, Worksheet::kParticipant);
      if (!name && !last && table.worksheet->grade > Worksheet::kName + 1) name = Worksheet::kName;
    }
  }

  std::set<std::size_t> all() const {
    std::set<std::size_t> columns(keys.begin(), keys.end());
    for (const auto& column : {participant, email, name, first, last, section, team, github}) {
      if (column) columns.insert(*column);
    }
    return columns;
  }
  bool identify() const { return !keys.empty() || participant || email || name || (first && last) || github; }
};

// GitHub Classroom's identifier is whatever the instructor chose: a number, an address or a full name. A full
// name is trusted over the column "name", which students set in their GitHub profiles.
void read_classroom_identifier(Person& person) {
  if (person.id.find('@') == std::string::npos) {
    if (base::words_of(person.id).size() > 1) person.name = person.id;
  } else if (person.email.empty()) {
    person.email = person.id;
  }
}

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
  for (const std::string& id : {person.keys.empty() ? "" : person.keys[0], participant, person.email,
                                person.name, cell(columns.github)}) {
    if (person.id.empty()) person.id = id;
  }
  if (!cell(columns.github).empty()) person.keys.push_back(cell(columns.github));
  if (columns.from_classroom) read_classroom_identifier(person);
  if (!base::is_ascii(person.id + person.name + person.team))
    person.encoding_advice = table.file.encoding_advice;
  if (columns.from_canvas && !person.id.empty()) person.keys.push_back(canvas_key(person.id));
  if (!participant.empty()) person.keys.push_back(participant_key(participant));
  return person;
}

// Of the first rows, the one with the most known headings.
std::optional<std::size_t> header_row(PeopleTable& table) {
  std::optional<std::size_t> best;
  std::size_t most = 0;
  for (table.header = 0; table.header < std::min<std::size_t>(table.file.rows.size(), 30); ++table.header) {
    table.worksheet = find_worksheet(table.file, table.header);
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
  table.worksheet = find_worksheet(table.file, table.header);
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
  throw base::UserError(
      fmt::format("{}: no row of headings says who is who; head a column ID, Username, Email or Name{}{}",
                  file.origin, file.encoding_advice.empty() ? "" : ". ", file.encoding_advice));
}

// Repositories are named by GitHub usernames, so one that is another person's id would get them its grade.
void refuse_shared_usernames(const PeopleTable& table, const Roster& roster) {
  const std::optional<std::size_t> github = PersonColumns(table).github;
  for (std::size_t i = 0; github && i < table.rows.size(); ++i) {
    const std::string username = table.file.cell(table.rows[i], *github);
    const Person* found = roster.find_by_key(username);
    if (found == nullptr || base::composed(found->id) == base::composed(table.people[i].id)) continue;
    table.file.fail(
        table.rows[i],
        fmt::format("the GitHub username {} is another person's id; change that id", base::quote(username)));
  }
}

}  // namespace

std::optional<std::size_t> PeopleTable::column(const std::vector<std::string>& headings) const {
  const CsvRow& cells = file.rows[header];
  for (const std::string& heading : headings) {
    const auto found = std::ranges::find(cells, squashed(heading), squashed);
    if (found != cells.end()) return found - cells.begin();
  }
  return std::nullopt;
}

Words PeopleTable::repeated_heading(std::size_t column) const {
  const std::string heading = file.cell(header, column);
  if (std::ranges::count(file.rows[header], squashed(heading), squashed) < 2) return {};
  return {fmt::format("{}: several columns are headed {}, and only the first is read.", file.origin,
                      base::quote(heading))};
}

Words PeopleTable::nameless_rows(std::size_t column) const {
  Words numbers;
  for (std::size_t row = header + 1; row < file.rows.size(); ++row) {
    const auto is_blank = [&](std::size_t one) { return file.cell(row, one).empty(); };
    if (!is_blank(column) && std::ranges::all_of(identity, is_blank))
      numbers.push_back(std::to_string(row + 1));
  }
  if (numbers.empty()) return {};
  Words headings;
  for (const std::size_t one : identity) headings.push_back(file.cell(header, one));
  return {
      base::printable(fmt::format("{}: rows with nothing under {} name nobody, and are not used; fill that "
                                  "in, or head the students' column ID. The rows are: {}.",
                                  file.origin, base::join(headings, " or "), base::join(numbers, ", ")))};
}

PeopleTable parse_people_table(std::string_view bytes, std::string origin,
                               const base::NamedEncoding& encoding) {
  PeopleTable table{.file = parse_csv(bytes, std::move(origin), encoding)};
  const auto header = header_row(table);
  if (!header) refuse_headings(table.file);
  table.header = *header;
  read_people(table);
  return table;
}

Roster parse_roster(std::string_view bytes, std::string origin, const base::NamedEncoding& encoding) {
  return parse_roster_file(bytes, std::move(origin), encoding).roster;
}

RosterFile parse_roster_file(std::string_view bytes, std::string origin,
                             const base::NamedEncoding& encoding) {
  PeopleTable table{.file = parse_csv(bytes, std::move(origin), encoding)};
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
    const auto [first, is_new] = seen.emplace(base::composed(person.id), person);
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
  Roster roster(std::move(people));
  refuse_shared_usernames(table, roster);
  const PersonColumns columns(table);
  return {std::move(roster), columns.section.has_value(), columns.team.has_value()};
}

}  // namespace judge::course
