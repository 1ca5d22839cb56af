// The course file, read and checked: what is graded, by when, and who works with whom. Plain data.
// docs/course-file.md describes the fields.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/base/aliases.hpp"
#include "judge/base/encoding.hpp"
#include "judge/base/json.hpp"
#include "judge/course/roster.hpp"
#include "judge/course/teams.hpp"
#include "judge/course/time.hpp"

namespace judge::course {

// The percentages add up, to 100 at most. A day or an hour counts once it has begun.
struct LatePolicy {
  double percent = 0;
  double percent_per_day = 0;
  double percent_per_hour = 0;
  bool of_score = false;           // percent of what was earned, not of the assignment's points
  std::chrono::seconds grace{0};   // work within it is on time; later work is late from the deadline
  std::optional<double> max_days;  // later work earns nothing
};

// Students are named by Person::id once resolve_students has run, and until then as the file names them.
using Team = std::vector<std::string>;

// A grade that an instructor gave in place of the one that the rules give.
struct Override {
  double grade = 0;
  std::string note;
  bool operator==(const Override&) const = default;
};

// One part of the hand-given points.
struct Criterion {
  std::string name;
  double points = 0;
};

struct Assignment {
  std::string name;
  std::string problem;               // a pack's name, or its path from the course file's folder
  std::vector<std::string> groups;   // empty for the whole pack
  std::optional<double> points;      // for the program; none to take the pack's own score
  std::optional<double> full_score;  // the pack's score that earns all `points`; none for its maximum
  std::optional<Time> opens;
  std::optional<Time> due;
  std::map<std::string, Time> extensions;
  LatePolicy late;
  int late_days = 0;  // the most of the term's late days that may be spent on it
  std::optional<std::map<std::string, int>> late_days_used;  // read only where it is not itself marked
  std::optional<int> max_attempts;
  std::map<std::string, Override> overrides;
  bool best_attempt = false;
  std::vector<std::string> required_files;  // patterns; without a file for each, the grade is zero
  std::vector<Team> partners;
  bool takes_roster_teams = true;
  RosterTeams roster_teams;               // set by resolve_students, which also adds them to `partners`
  double written_points = 0;              // given by hand, on top of `points`
  std::map<std::string, double> written;  // how many of written_points each student got
  std::vector<Criterion> rubric;          // adds up to written_points
  std::string gradebook_column;
  Words encoding_advice;  // about the files that name its students, if they are not UTF-8
};

struct Course {
  std::string name;
  TimeZone zone;
  int late_days = 0;  // each student's, for the whole term
  Roster roster;      // empty if the file names none
  std::vector<Assignment> assignments;
  std::vector<fs::path> files;  // the tables that it names, if it was read from disk
  Words warnings;               // about what was read, but may not mean what its writer thought
};

// Gives the bytes of a file that the course file names, or throws UserError.
using ReadBeside = std::function<std::string(const std::string& name)>;

// These throw UserError. With a roster, students are resolved, and one who is not on it is an error.
Course parse_course(std::string_view bytes, const std::string& origin, const ReadBeside& read_beside,
                    const base::NamedEncoding& encoding = {});
Course read_course(const fs::path& file, const base::NamedEncoding& encoding = {});

// These read one student's entry, as the course file has it. `extension_in` reads the key `key`: a number of
// days after `due`, or a new deadline. They throw UserError.
Time extension_in(const base::Fields& fields, const std::string& key, Time due, const TimeZone& zone);
Override override_in(const base::Fields& fields);

// Names every student by their id in `roster`, and makes partners of its teams, or of those of `teams_from`.
// Returns a sentence for each name that matches nobody there, or several people. Throws UserError if someone
// is given two teams, extensions or scores.
std::vector<std::string> resolve_students(Assignment& assignment, const Roster& roster,
                                          const Roster* teams_from = nullptr);

// The student and their partners, sorted.
Team team_of(const Assignment& assignment, const std::string& student);

}  // namespace judge::course
