#include "judge/server/course/scoreboard.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "judge/base/digest.hpp"
#include "judge/server/store/database.hpp"
#include "judge/server/store/submissions.hpp"
#include "judge/server/store/users.hpp"

namespace judge::server {

course::Contest load_contest(Connection& db) {
  const json::value stored = base::parse_json(find_setting(db, "contest").value_or("{}"), "the contest");
  return course::contest_from_json(base::Fields(stored, "the contest"));
}

void save_contest(Connection& db, const course::Contest& contest) {
  put_setting(db, "contest", base::to_json_text(course::contest_to_json(contest)));
}

std::vector<course::Standing> Scoreboard::standings(Connection& db, const course::Contest& contest,
                                                    const std::vector<std::string>& problems,
                                                    bool behind_freeze) {
  std::vector<User> users = list_users(db);
  // An anonymous scoreboard is shuffled, because tied rows in name order would show who is who.
  if (contest.anonymous) {
    const std::string secret = find_setting(db, "instance").value();
    std::map<std::string, User> shuffled;
    for (User& user : users) shuffled.emplace(base::digest({secret, user.name}), user);
    users.clear();
    for (auto& [key, user] : shuffled) users.push_back(std::move(user));
  }
  std::vector<course::Standing> standings;
  const std::lock_guard lock(mutex_);
  if (std::exchange(contest_, contest) != contest) by_user_.clear();
  for (const User& user : users) {
    if (user.role != Role::student || user.removed) continue;
    Cells& cells = by_user_[user.name];
    if (cells.revision < user.revision) {
      cells = {.revision = user.revision};
      const std::vector<Entry> entries = list_entries(db, {.user = user.name});
      for (const Entry& entry : std::views::reverse(entries)) {
        course::count_entry(cells.open[entry.problem], entry.for_contest(), contest, false);
        course::count_entry(cells.frozen[entry.problem], entry.for_contest(), contest, true);
      }
    }
    course::Standing standing{.user = user.name};
    for (const std::string& problem : problems) {
      standing.cells.push_back((behind_freeze ? cells.frozen : cells.open)[problem]);
    }
    const auto counts = [](const course::Cell& cell) {
      return cell.score || cell.tries > 0 || cell.pending > 0;
    };
    if (std::ranges::any_of(standing.cells, counts)) standings.push_back(std::move(standing));
  }
  course::rank_standings(standings, contest);
  return standings;
}

}  // namespace judge::server
