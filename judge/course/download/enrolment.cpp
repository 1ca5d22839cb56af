#include "judge/course/download/enrolment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"

namespace judge::course {
namespace {

// A team's upload bears the team's name. It goes to one member, and the rest share it as partners.
const Person* enrolled_as(const Roster& roster, const RosterTeams& teams, const Person& sender) {
  if (const Person* found = roster.counterpart(sender)) return found;
  const auto team = std::ranges::find_if(teams.teams, [&](const NamedTeam& one) {
    return same_name(one.name, sender.name.empty() ? sender.id : sender.name);
  });
  return team == teams.teams.end() ? nullptr : roster.find_by_key(team->members.front());
}

std::size_t times_column(const PeopleTable& times, const std::string& heading) {
  const auto found =
      !heading.empty() ? times.column({heading})
      : times.worksheet
          ? times.worksheet->submitted
          : times.column({"submitted", "submitted at", "submission time", "last modified (submission)",
                          "zuletzt geändert (abgabe)", "dernière modification (travail remis)",
                          "última modificación (entrega)", "time"});
  if (found) return *found;
  times.file.fail(
      times.header,
      base::trim(fmt::format(
          "no column is headed {}; name the one with the times with --times-column. The columns are: {}. {}",
          heading.empty() ? "Submitted" : base::quote(heading),
          base::join(times.file.rows[times.header], ", "), times.file.encoding_advice)));
}

// Of the senders who seem to be `person`, returns the only one, or else the one with exactly that person's
// id. Null if there is no such sender.
Sender* surest_claimant(const Person& person, const std::vector<Sender*>& claimants) {
  const auto has_id = [&](const Sender* sender) { return sender->person.id == person.id; };
  if (claimants.size() == 1) return claimants[0];
  return std::ranges::count_if(claimants, has_id) == 1 ? *std::ranges::find_if(claimants, has_id) : nullptr;
}

void take_identity(Sender& sender, const Person& person) {
  const Person sent = std::exchange(sender.person, person);
  sender.person.keys.insert(sender.person.keys.end(), sent.keys.begin(), sent.keys.end());
  if (person.name.empty()) sender.person.name = sent.name;
  if (person.name.empty() && person.encoding_advice.empty())
    sender.person.encoding_advice = sent.encoding_advice;
  if (!share_a_name(sent.name, person.name) && !same_name(sent.name, person.team)) {
    sender.flags.push_back(
        {"identity",
         fmt::format("The download calls this student {}; they were matched by {}.", sent.name, sent.id)});
  }
}

void add_absent_partners(std::vector<Sender>& students, const std::vector<Assignment>& assignments) {
  const Roster present = roster_of(students);
  std::set<std::string> added;
  for (const Assignment& assignment : assignments) {
    for (const Team& team : assignment.partners) {
      for (const std::string& name : team) {
        if (present.find(name) != nullptr || !added.insert(name).second) continue;
        students.push_back(
            {.person = {.id = name},
             .flags = {{"identity", "Known only from the list of partners; check the spelling."}}});
      }
    }
  }
}

}  // namespace

std::vector<Sender> enrol(std::vector<Sender> senders, const Roster& roster,
                          const std::vector<Assignment>& assignments) {
  std::map<const Person*, std::vector<Sender*>> claims;
  const RosterTeams teams = teams_in(roster);
  for (Sender& sender : senders) claims[enrolled_as(roster, teams, sender.person)].push_back(&sender);
  std::vector<Sender> students;
  std::set<const Sender*> placed;
  std::set<std::string> ids;
  for (const Person& person : roster.people()) {
    const std::vector<Sender*>& claimants = claims[&person];
    Sender* own = surest_claimant(person, claimants);
    for (Sender* other : claimants) {
      if (other == own) continue;
      other->flags.push_back(
          {"identity",
           fmt::format("This and another submission both seem to be from {}; this one is graded apart.",
                       person.id)});
    }
    if (own != nullptr) take_identity(*own, person);
    students.push_back(own != nullptr ? *own : Sender{.person = person});
    placed.insert(own);
    ids.insert(person.id);
  }
  for (Sender* stranger : claims[nullptr]) {
    if (!roster.people().empty())
      stranger->flags.push_back({"identity", "Not on the roster, or not surely one person on it."});
  }
  for (Sender& sender : senders) {
    if (placed.contains(&sender)) continue;
    const std::string id = sender.person.id;
    for (int n = 2; !ids.insert(sender.person.id).second; ++n)
      sender.person.id = fmt::format("{} ({})", id, n);
    if (sender.person.id != id)
      sender.flags.push_back({"identity", fmt::format("Someone else has the id {} too.", id)});
    students.push_back(std::move(sender));
  }
  add_absent_partners(students, assignments);
  std::ranges::sort(students, {},
                    [](const Sender& student) -> const std::string& { return student.person.id; });
  return students;
}

Roster roster_of(const std::vector<Sender>& students) {
  std::vector<Person> people(students.size());
  std::ranges::transform(students, people.begin(), &Sender::person);
  return Roster(std::move(people));
}

Words explain_strangers(const std::vector<Sender>& senders, const Roster& roster) {
  Words advice;
  if (roster.people().empty()) return advice;
  const RosterTeams teams = teams_in(roster);
  for (const Sender& sender : senders) {
    if (enrolled_as(roster, teams, sender.person) == nullptr) roster.explain_mismatch(sender.person, advice);
  }
  return advice;
}

std::vector<std::string> apply_times(std::vector<Sender>& students, const PeopleTable& times,
                                     const std::string& heading, const TimeZone& zone) {
  const std::size_t column = times_column(times, heading);
  const Roster roster = roster_of(students);
  Words warnings = times.nameless_rows(column);
  std::ranges::move(times.repeated_heading(column), std::back_inserter(warnings));
  std::set<const Person*> seen;
  for (std::size_t i = 0; i < times.rows.size(); ++i) {
    const std::string cell = times.file.cell(times.rows[i], column);
    if (cell.empty() || cell == "-") continue;
    const Person* person = roster.counterpart(times.people[i]);
    if (person == nullptr) {
      roster.explain_mismatch(times.people[i], warnings);
      warnings.push_back(fmt::format("{}: row {}: \"{}\" is nobody in the class, or more than one.",
                                     times.file.origin, times.rows[i] + 1, times.people[i].id));
      continue;
    }
    if (!seen.insert(person).second)
      times.file.fail(times.rows[i], base::quote(person->id) + " is listed twice");
    try {
      const Time time = zone.submitted(cell);
      std::vector<Upload>& uploads = students[person - roster.people().data()].uploads;
      const auto last =
          std::ranges::max_element(uploads, {}, [](const Upload& upload) { return upload.attempt.number; });
      if (last != uploads.end() && !last->attempt.time) last->attempt.time = time;
      if (last != uploads.end() &&
          std::ranges::none_of(uploads, [&](const Upload& one) { return one.attempt.time == time; })) {
        warnings.push_back(fmt::format("{}: row {}: not used, as the download has its own times for {}.",
                                       times.file.origin, times.rows[i] + 1, person->id));
      }
    } catch (const base::UserError& error) {
      const std::string& advice = times.file.encoding_advice;
      times.file.fail(times.rows[i], error.what() + (advice.empty() ? "" : ". " + advice));
    }
  }
  return warnings;
}

}  // namespace judge::course
