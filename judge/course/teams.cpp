#include "judge/course/teams.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/escape.hpp"
#include "judge/base/unicode.hpp"
#include "judge/base/words.hpp"

namespace judge::course {
namespace {

// The size that a team is compared with where the roster has no other.
constexpr std::size_t kUsualTeamSize = 3;

// What is left of "no team yet" or "Gruppe: keine" without the words that are about teams in general.
std::string without_team_words(const std::string& value) {
  static const Words general = base::words_of(
      "team teams group groups pair partner partners work works working yet in gruppe groupe équipe binôme "
      "grupo equipo "
      "equipe gruppo groep");
  const Words words = base::alphanumeric_words(value);
  Words rest = words;
  std::erase_if(rest, [](const std::string& word) { return std::ranges::count(general, word) > 0; });
  return base::join(rest.empty() ? words : rest, "");
}

bool is_placeholder(const std::string& value) {
  static const Words known = base::words_of(
      "no none na nan nil null nobody noone not nota notapplicable notassigned notset without yes true false "
      "empty blank "
      "solo alone single self myself individual individually indiv independent onmyown tbd tba tbc todo "
      "tobedecided tobedetermined tobeassigned pending unknown undecided unassigned ungrouped unpaired "
      "default dropped "
      "withdrawn kein keine keiner keins ohne allein alleine einzel einzeln einzelarbeit einzelabgabe offen "
      "nein nv "
      "aucun aucune sans seul seule individuel individuelle pasde pasd non sin ninguno ninguna sola "
      "pendiente nd sem "
      "nenhum nenhuma sozinho sozinha nessuno nessuna senza dasolo individuale geen alleen individueel nvt "
      "brak bez "
      "ingen yok нет без 无 無 个人 個人 单人 待定 なし 未定 없음 개인 미정");
  const std::string rest = without_team_words(value);
  const bool spreadsheet_error = value.starts_with('#') && (value.ends_with('!') || value.ends_with('?'));
  return squashed(value).find_first_not_of('0') == std::string::npos || value == "-1" || spreadsheet_error ||
         std::ranges::count(known, rest) > 0;
}

// A name such as "Team 7" or "g12" was given on purpose.
bool is_numbered(const std::string& name) {
  const std::string plain = squashed(name);
  return !is_number(plain) && plain.find_first_of("123456789") != std::string::npos;
}

// The median size of the teams other than `team`.
std::size_t usual_size(const std::vector<NamedTeam>& teams, const NamedTeam& team) {
  std::vector<std::size_t> sizes;
  for (const NamedTeam& other : teams) {
    if (&other != &team && other.members.size() > 1) sizes.push_back(other.members.size());
  }
  std::ranges::sort(sizes);
  return sizes.empty() ? kUsualTeamSize : sizes[(sizes.size() - 1) / 2];
}

std::string no_team_warning(const NamedTeam& team, std::string_view why) {
  return base::printable(fmt::format(
      R"(The roster's team "{}" {}, so its {} people are graded alone. If they are a team, list them in "partners".)",
      team.name, why, team.members.size()));
}

// "Red" and "red." are not joined, because "C#" and "C++" differ just as little.
void warn_of_spellings(RosterTeams& found) {
  std::map<Words, std::string> first_spellings;
  for (const NamedTeam& team : found.teams) {
    const auto [first, is_new] = first_spellings.emplace(base::alphanumeric_words(team.name), team.name);
    if (is_new) continue;
    found.warnings.push_back(base::printable(fmt::format(
        R"(The roster's "{}" and "{}" are taken for two teams. If they are one, spell them alike.)",
        first->second, team.name)));
  }
}

}  // namespace

RosterTeams teams_in(const Roster& roster, const std::set<std::string>& partnered) {
  std::map<std::string, std::set<std::string>> by_value;
  for (const Person& person : roster.people()) {
    if (!person.team.empty() && !partnered.contains(person.id))
      by_value[base::composed(person.team)].insert(person.id);
  }
  RosterTeams found;
  std::vector<NamedTeam> named;
  for (const auto& [value, members] : by_value) {
    NamedTeam team{value, {members.begin(), members.end()}};
    if (!is_placeholder(value)) {
      named.push_back(std::move(team));
    } else if (members.size() > 1) {
      found.warnings.push_back(no_team_warning(team, "is taken to mean no team"));
    }
  }
  for (const NamedTeam& team : named) {
    if (is_numbered(team.name) || team.members.size() <= 2 * usual_size(named, team)) {
      found.teams.push_back(team);
    } else {
      found.warnings.push_back(no_team_warning(team, "is over twice the usual size, and may mean no team"));
    }
  }
  warn_of_spellings(found);
  std::ranges::stable_sort(found.teams, {}, [](const NamedTeam& team) {
    return std::tuple(is_numbered(team.name), is_number(team.name), -std::ssize(team.members));
  });
  return found;
}

Words team_lines(const std::vector<NamedTeam>& teams) {
  Words lines;
  for (const auto& [name, members] : teams) {
    if (members.size() > 1)
      lines.push_back(fmt::format("\"{}\" ({} people): {}", name, members.size(), base::join(members, ", ")));
  }
  return lines;
}

}  // namespace judge::course
