// Reads a table with a row for each person: a roster, a gradebook, a list of points or of times.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "judge/course/csv.hpp"
#include "judge/course/roster.hpp"
#include "judge/course/worksheet.hpp"

namespace judge::course {

struct PeopleTable {
  CsvFile file;
  std::size_t header = 0;              // the row of headings, below any title
  std::vector<std::size_t> rows;       // those that hold a person
  std::vector<Person> people;          // one for each of `rows`
  std::set<std::size_t> identity;      // the columns that they were read from
  std::optional<Worksheet> worksheet;  // if it has the shape of Moodle's grading worksheet

  // The first of these headings that it has, in any letter case and spacing.
  std::optional<std::size_t> column(const std::vector<std::string>& headings) const;
  // A warning if another column has the same heading.
  Words repeated_heading(std::size_t column) const;
  // A warning if rows have something in that column but name nobody, so that they are not among `rows`.
  Words nameless_rows(std::size_t column) const;
};

// Knows the headings of Canvas, Moodle, Blackboard and GitHub Classroom exports, and plain ones. Throws
// UserError.
PeopleTable parse_people_table(std::string_view bytes, std::string origin,
                               const base::NamedEncoding& encoding = {});

// The same, and a bare list with one id a line. Refuses an id that two people have.
Roster parse_roster(std::string_view bytes, std::string origin, const base::NamedEncoding& encoding = {});

// The same, with what the file has columns for. An empty cell there means that the person has none.
struct RosterFile {
  Roster roster;
  bool has_sections = false;
  bool has_teams = false;
};
RosterFile parse_roster_file(std::string_view bytes, std::string origin,
                             const base::NamedEncoding& encoding = {});

}  // namespace judge::course
