#include "judge/course/course.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/files.hpp"
#include "judge/base/json.hpp"
#include "judge/base/words.hpp"
#include "judge/course/people_table.hpp"

namespace judge::course {
namespace {

// What every part of a course file is read with.
struct CourseSource {
  const ReadBeside& read_beside;
  const base::NamedEncoding& encoding;
  Words& warnings;
};

// A null may be a value that a script failed to fill in, or be meant to switch a default off, which it does
// not.
void warn_of_nulls(const base::Fields& fields, Words& warnings) {
  for (const base::Fields& part : {fields, fields.object("late")}) {
    for (const std::string& key : part.keys()) {
      if (part.find(key) != nullptr) continue;
      warnings.push_back(
          part.about(key, "is null, which counts as leaving it out; give it a value, or remove it."));
    }
  }
}

std::optional<double> amount(const base::Fields& fields, std::string_view key, double most) {
  const auto number = fields.number(key);
  if (number && (*number < 0 || *number > most)) fields.fail(key, fmt::format("must be from 0 to {}", most));
  return number;
}

std::optional<int> whole_amount(const base::Fields& fields, std::string_view key, int least) {
  const auto number = fields.number(key);
  if (!number) return std::nullopt;
  if (*number < least || *number > 1000 || *number != std::floor(*number))
    fields.fail(key, fmt::format("must be a whole number from {} to 1000", least));
  return static_cast<int>(*number);
}

LatePolicy late_policy_in(const base::Fields& late) {
  late.allow_only({"percent", "percent_per_day", "percent_per_hour", "of", "grace_minutes", "max_days"});
  const std::string of = late.text("of", "points");
  if (of != "points" && of != "score") late.fail("of", R"(must be "points" or "score")");
  return {.percent = amount(late, "percent", 100).value_or(0),
          .percent_per_day = amount(late, "percent_per_day", 100).value_or(0),
          .percent_per_hour = amount(late, "percent_per_hour", 100).value_or(0),
          .of_score = of == "score",
          .grace = std::chrono::seconds(std::lround(amount(late, "grace_minutes", 100000).value_or(0) * 60)),
          .max_days = amount(late, "max_days", 1000)};
}

std::vector<Team> partners_in(const base::Fields& fields) {
  constexpr std::string_view shape = R"(must be a list of lists of students: [["student01", "student02"]])";
  const json::array* lists = fields.find("partners")->if_array();
  if (lists == nullptr) fields.fail("partners", shape);
  std::vector<Team> teams;
  for (const json::value& list : *lists) {
    if (!list.is_array()) fields.fail("partners", shape);
    Team& team = teams.emplace_back();
    for (const json::value& member : list.get_array()) {
      if (!member.is_string() && !member.is_int64()) fields.fail("partners", shape);
      team.push_back(member.is_string() ? std::string(member.get_string()) : base::to_json_text(member));
    }
  }
  return teams;
}

// Reads the policies that the course sets for all assignments, and that each assignment may override.
void read_policies(const base::Fields& fields, Assignment& assignment) {
  if (fields.find("late") != nullptr) assignment.late = late_policy_in(fields.object("late"));
  if (fields.find("partners") != nullptr) assignment.partners = partners_in(fields);
  assignment.takes_roster_teams = fields.boolean("roster_teams", assignment.takes_roster_teams);
  if (fields.find("required_files") != nullptr) assignment.required_files = fields.texts("required_files");
  const std::string attempt = fields.text("attempt", assignment.best_attempt ? "best" : "last");
  if (attempt != "last" && attempt != "best") fields.fail("attempt", R"(must be "last" or "best")");
  assignment.best_attempt = attempt == "best";
  assignment.late_days = whole_amount(fields, "late_days", 0).value_or(assignment.late_days);
  if (const auto most = whole_amount(fields, "max_attempts", 1)) assignment.max_attempts = most;
}

Time time_in(const base::Fields& fields, std::string_view key, const TimeZone& zone,
             Time (TimeZone::*read)(std::string_view) const = &TimeZone::deadline) {
  const std::string text = fields.required_text(key);
  try {
    return (zone.*read)(text);
  } catch (const base::UserError& error) {
    fields.fail(key, fmt::format("cannot be read: {}", error.what()));
  }
}

void read_deadlines(const base::Fields& fields, const TimeZone& zone, Assignment& assignment) {
  if (fields.find("opens") != nullptr) assignment.opens = time_in(fields, "opens", zone, &TimeZone::opening);
  if (fields.find("due") != nullptr) assignment.due = time_in(fields, "due", zone);
  if (assignment.due && assignment.opens > assignment.due) fields.fail("opens", R"(is later than "due")");
  const base::Fields extensions = fields.object("extensions");
  for (const std::string& student : extensions.keys()) {
    if (!assignment.due) fields.fail("extensions", R"(needs a "due" to extend)");
    assignment.extensions[student] = extension_in(extensions, student, *assignment.due, zone);
  }
  if (fields.find("late_days_used") == nullptr) return;
  const base::Fields used = fields.object("late_days_used");
  assignment.late_days_used.emplace();
  for (const std::string& student : used.keys())
    (*assignment.late_days_used)[student] = whole_amount(used, student, 0).value_or(0);
}

// Without a rubric, all the points are for one criterion.
void read_rubric(const base::Fields& written, Assignment& assignment) {
  double sum = 0;
  for (const base::Fields& entry : written.objects("rubric")) {
    entry.allow_only({"name", "points"});
    const std::string name = entry.required_text("name");
    const auto points = amount(entry, "points", 100000);
    if (!points) entry.fail("points", "is missing");
    if (std::ranges::count(assignment.rubric, name, &Criterion::name) > 0)
      entry.fail("name", "is that of an earlier criterion; give each its own");
    assignment.rubric.push_back({name, *points});
    sum += *points;
  }
  const auto points = amount(written, "points", 100000);
  if (!points && assignment.rubric.empty()) written.fail("points", "is missing");
  assignment.written_points = points.value_or(sum);
  if (assignment.rubric.empty()) {
    assignment.rubric = {{"Points", *points}};
  } else if (std::abs(assignment.written_points - sum) > 1e-6) {
    written.fail("points", fmt::format("is not the rubric's sum, {}", base::format_number(sum)));
  }
}

std::size_t points_column(const PeopleTable& table, const std::string& named, const std::string& assignment) {
  const auto found =
      named.empty() ? table.column({assignment, "points", "score", "written"}) : table.column({named});
  if (found) return *found;
  table.file.fail(table.header,
                  fmt::format(R"(no column is headed {}; name the one with the points in "column")",
                              named.empty() ? "Points" : base::quote(named)));
}

void read_written_table(const PeopleTable& table, const std::string& named, Assignment& assignment,
                        Words& warnings) {
  const std::size_t column = points_column(table, named, assignment.name);
  std::ranges::move(table.nameless_rows(column), std::back_inserter(warnings));
  std::ranges::move(table.repeated_heading(column), std::back_inserter(warnings));
  add_once(assignment.encoding_advice, table.file.encoding_advice);
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    const std::string cell = table.file.cell(table.rows[i], column);
    if (cell.empty()) continue;
    const auto points = csv_number(cell);
    if (!points || *points < 0 || *points > assignment.written_points) {
      table.file.fail(table.rows[i], fmt::format("{} is not a number from 0 to {}", base::quote(cell),
                                                 assignment.written_points));
    }
    if (!assignment.written.emplace(table.people[i].id, *points).second) {
      table.file.fail(table.rows[i], base::quote(table.people[i].id) + " is listed twice");
    }
  }
}

void read_written(const base::Fields& written, const CourseSource& source, Assignment& assignment) {
  written.allow_only({"points", "rubric", "scores", "column"});
  read_rubric(written, assignment);
  if (const json::value* scores = written.find("scores"); scores != nullptr && scores->is_string()) {
    const std::string name = written.text("scores");
    read_written_table(parse_people_table(source.read_beside(name), name, source.encoding),
                       written.text("column"), assignment, source.warnings);
    return;
  }
  const base::Fields scores = written.object("scores");
  for (const std::string& student : scores.keys()) {
    if (const auto given = amount(scores, student, assignment.written_points))
      assignment.written[student] = *given;
  }
}

Assignment assignment_in(const base::Fields& fields, Assignment assignment, const TimeZone& zone,
                         const CourseSource& source) {
  fields.allow_only({"name", "problem", "groups", "points", "full_score", "due", "extensions", "late",
                     "attempt", "required_files", "partners", "roster_teams", "written", "gradebook_column",
                     "opens", "max_attempts", "late_days", "late_days_used", "overrides"});
  warn_of_nulls(fields, source.warnings);
  assignment.problem = fields.required_text("problem");
  assignment.name = fields.text("name", assignment.problem);
  assignment.groups = fields.texts("groups");
  for (std::string& group : assignment.groups) {
    if (group.ends_with('/')) group.pop_back();
  }
  if (assignment.groups == std::vector<std::string>{"sample"})
    fields.fail("groups", "names only the samples, which earn nothing");
  assignment.points = amount(fields, "points", 100000);
  assignment.full_score = fields.number("full_score");
  if (assignment.full_score && (*assignment.full_score <= 0 || !assignment.points))
    fields.fail("full_score", R"(must be above 0, and needs "points")");
  assignment.gradebook_column = fields.text("gradebook_column");
  const Words late_keys = fields.object("late").keys();
  const auto only_qualifies = [](const std::string& key) { return key == "of" || key == "grace_minutes"; };
  if (!late_keys.empty() && std::ranges::all_of(late_keys, only_qualifies))
    source.warnings.push_back(assignment.name +
                              ": its own late rule has no penalty, and replaces the course's whole rule.");
  read_policies(fields, assignment);
  read_deadlines(fields, zone, assignment);
  const base::Fields overrides = fields.object("overrides");
  for (const std::string& student : overrides.keys())
    assignment.overrides[student] = override_in(overrides.object(student));
  if (fields.find("written") != nullptr) read_written(fields.object("written"), source, assignment);
  return assignment;
}

TimeZone zone_in(const base::Fields& fields) {
  const std::string name = fields.text("time_zone", "UTC");
  try {
    return TimeZone(name);
  } catch (const base::UserError& error) {
    fields.fail("time_zone", fmt::format("is wrong: {}", error.what()));
  }
}

class Resolver {
 public:
  Resolver(const Assignment& assignment, const Roster& roster) : assignment_(assignment), roster_(roster) {}

  std::string id_of(const std::string& name, std::string_view place) {
    if (const Person* person = roster_.find(name)) return person->id;
    std::vector<std::string> ids;
    for (const Person& person : roster_.people()) ids.push_back(person.id);
    Words sentences = assignment_.encoding_advice;
    roster_.explain_mismatch({}, sentences);
    sentences.insert(sentences.begin(),
                     fmt::format("{}: \"{}\" in {} is nobody in the class, or more than one.{}",
                                 assignment_.name, name, place, base::suggestion(name, ids)));
    unknown.push_back(base::printable(base::join(sentences, " ")));
    return name;
  }

  template <class Value>
  void rekey(std::map<std::string, Value>& values, std::string_view place) {
    std::map<std::string, Value> by_id;
    for (const auto& [name, value] : values) {
      if (!by_id.emplace(id_of(name, place), value).second) twice(name, place);
    }
    values = std::move(by_id);
  }

  [[noreturn]] void twice(const std::string& name, std::string_view place) const {
    throw base::UserError(
        base::printable(fmt::format("{}: \"{}\" is named twice in {}", assignment_.name, name, place)));
  }

  std::vector<std::string> unknown;

 private:
  const Assignment& assignment_;
  const Roster& roster_;
};

}  // namespace

Course parse_course(std::string_view bytes, const std::string& origin, const ReadBeside& read_beside,
                    const base::NamedEncoding& encoding) {
  const base::Decoded decoded = base::decode(bytes, encoding, origin);
  const json::value value = base::parse_json_with_unique_keys(decoded.text, origin);
  const base::Fields fields(value, origin);
  fields.allow_only({"name", "time_zone", "roster", "late", "attempt", "required_files", "partners",
                     "roster_teams", "late_days", "max_attempts", "assignments"});
  Course course{.name = fields.text("name"), .zone = zone_in(fields)};
  if (const std::string roster = fields.text("roster"); !roster.empty()) {
    course.roster = parse_roster(read_beside(roster), roster, encoding);
  }
  warn_of_nulls(fields, course.warnings);
  Assignment defaults;
  if (!decoded.is_unicode()) defaults.encoding_advice = {encoding.advice(origin)};
  read_policies(fields, defaults);
  course.late_days = defaults.late_days;
  for (const base::Fields& entry : fields.objects("assignments")) {
    Assignment assignment =
        assignment_in(entry, defaults, course.zone, {read_beside, encoding, course.warnings});
    if (std::ranges::count(course.assignments, assignment.name, &Assignment::name) > 0) {
      entry.fail("name", "is that of an earlier assignment; give each its own");
    }
    if (assignment.late_days > course.late_days)
      entry.fail("late_days", R"(is more than the course's own "late_days", which is the term's budget)");
    if ((assignment.due || assignment.opens) && fields.find("time_zone") == nullptr) {
      fields.fail("time_zone",
                  R"(is missing, and deadlines need one, such as "America/Los_Angeles" or "UTC")");
    }
    if (!course.roster.people().empty()) {
      const std::vector<std::string> unknown = resolve_students(assignment, course.roster);
      if (!unknown.empty()) throw base::UserError(fmt::format("{}: {}", origin, unknown.front()));
    }
    course.assignments.push_back(std::move(assignment));
  }
  if (course.assignments.empty())
    fields.fail("assignments", R"(must list at least one: [{"problem": "mouse"}])");
  return course;
}

Course read_course(const fs::path& file, const base::NamedEncoding& encoding) {
  std::vector<fs::path> files;
  const auto read_beside = [&](const std::string& name) {
    return base::read_user_file(files.emplace_back(file.parent_path() / name));
  };
  Course course = parse_course(base::read_user_file(file), file, read_beside, encoding);
  course.files = std::move(files);
  return course;
}

Time extension_in(const base::Fields& fields, const std::string& key, Time due, const TimeZone& zone) {
  const json::value* value = fields.find(key);
  const Time until =
      value != nullptr && value->is_number()
          ? zone.later_on_clock(due, std::chrono::seconds(std::lround(*amount(fields, key, 1000) * 86400)))
          : time_in(fields, key, zone);
  if (until < due) fields.fail(key, R"(is earlier than "due")");
  return until;
}

Override override_in(const base::Fields& fields) {
  fields.allow_only({"grade", "note"});
  const auto grade = amount(fields, "grade", 100000);
  if (!grade) fields.fail("grade", "is missing");
  if (base::trim(fields.text("note")).empty()) fields.fail("note", "is missing; say why, for the student");
  return {*grade, fields.text("note")};
}

std::vector<std::string> resolve_students(Assignment& assignment, const Roster& roster,
                                          const Roster* teams_from) {
  Resolver resolver(assignment, roster);
  resolver.rekey(assignment.extensions, "the extensions");
  resolver.rekey(assignment.written, "the written scores");
  resolver.rekey(assignment.overrides, "the overrides");
  if (assignment.late_days_used) resolver.rekey(*assignment.late_days_used, "the late days used");
  std::set<std::string> partnered;
  for (Team& team : assignment.partners) {
    for (std::string& member : team) {
      member = resolver.id_of(member, "the partners");
      if (!partnered.insert(member).second) resolver.twice(member, "the partners");
    }
    std::ranges::sort(team);
  }
  if (assignment.takes_roster_teams)
    assignment.roster_teams = teams_in(teams_from != nullptr ? *teams_from : roster, partnered);
  for (const NamedTeam& team : assignment.roster_teams.teams) assignment.partners.push_back(team.members);
  return resolver.unknown;
}

Team team_of(const Assignment& assignment, const std::string& student) {
  for (const Team& team : assignment.partners) {
    if (std::ranges::find(team, student) != team.end()) return team;
  }
  return {student};
}

}  // namespace judge::course
