#include "judge/course/teams.hpp"

#include <gmock/gmock.h>

namespace judge::course {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// The people are called a, b, c and so on.
RosterTeams teams_with(const Words& values) {
  std::vector<Person> people;
  for (const std::string& value : values)
    people.push_back({.id = std::string(1, static_cast<char>('a' + people.size())), .team = value});
  return teams_in(Roster(people));
}

TEST(Teams, APlaceholderMakesNoTeamAndIsNamed) {
  for (const char* value : {"-",
                            "–",
                            "??",
                            "...",
                            "0",
                            "00",
                            "-1",
                            "N/A",
                            "n.a.",
                            "#REF!",
                            "NULL",
                            "Alone",
                            "(none)",
                            "t.b.d.",
                            "No team yet",
                            "not in a group",
                            "working solo",
                            "keine Gruppe",
                            "sin equipo",
                            "sans binôme",
                            "无",
                            "yes"}) {
    const RosterTeams found = teams_with({value, value});
    EXPECT_THAT(team_lines(found.teams), ElementsAre()) << value;
    EXPECT_THAT(found.warnings,
                ElementsAre(HasSubstr(std::string("\"") + value + "\" is taken to mean no team")));
  }
}

TEST(Teams, ANameMakesATeam) {
  for (const char* value : {"1", "10", "A", "Team A", "Han Solo", "No. 5", "#3", "红队", "Team"}) {
    const RosterTeams found = teams_with({value, "", value});
    EXPECT_THAT(team_lines(found.teams), ElementsAre(std::string("\"") + value + "\" (2 people): a, c"));
    EXPECT_THAT(found.warnings, ElementsAre());
  }
  EXPECT_THAT(team_lines(teams_with({"Möwe", "Mo\u0308we"}).teams), ElementsAre("\"Möwe\" (2 people): a, b"));
}

TEST(Teams, NearSpellingsStayApartWithAWarning) {
  const RosterTeams found = teams_with({"Owls", "owls."});
  EXPECT_THAT(team_lines(found.teams), ElementsAre());
  EXPECT_THAT(found.warnings, ElementsAre(HasSubstr("\"Owls\" and \"owls.\" are taken for two teams")));
}

TEST(Teams, AnUnknownPlaceholderIsDoubtedForItsSizeOrElseListedFirst) {
  const RosterTeams found = teams_with({"1", "1", "2", "2", "yksin", "yksin", "yksin", "yksin", "yksin"});
  EXPECT_THAT(team_lines(found.teams), ElementsAre(HasSubstr("a, b"), HasSubstr("c, d")));
  EXPECT_THAT(found.warnings, ElementsAre(HasSubstr("\"yksin\" is over twice the usual size")));
  EXPECT_THAT(team_lines(teams_with(Words(7, "yksin")).teams), ElementsAre());
  EXPECT_THAT(team_lines(teams_with(Words(7, "Team 4")).teams), ElementsAre(HasSubstr("7 people")));
  EXPECT_THAT(team_lines(teams_with({"1", "1", "yksin", "yksin"}).teams),
              ElementsAre(HasSubstr("yksin"), HasSubstr("a, b")));
}

}  // namespace
}  // namespace judge::course
