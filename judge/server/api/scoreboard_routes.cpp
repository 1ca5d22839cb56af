// The scoreboard and its settings.
#include <algorithm>

#include "judge/server/api/router.hpp"

namespace judge::server {
namespace {

json::object standing_to_json(const course::Standing& standing, const Call& call,
                              const course::Contest& contest) {
  const bool own = standing.user == call.user.name;
  const bool named = own || call.by_staff() || !contest.anonymous;
  json::array cells;
  for (const course::Cell& cell : standing.cells) {
    cells.push_back({{"score", or_null(cell.score)},
                     {"solved", cell.solved},
                     {"tries", cell.tries},
                     {"minutes", or_null(cell.minutes)},
                     {"pending", cell.pending}});
  }
  return {{"rank", standing.rank},
          {"user", or_null(named ? standing.user : "")},
          {"own", own},
          {"score", standing.score},
          {"solved", standing.solved},
          {"penalty", standing.penalty},
          {"cells", std::move(cells)}};
}

Response get_scoreboard(const Call& call) {
  const auto db = call.read();
  const course::Contest contest = load_contest(*db);
  const bool frozen = !call.by_staff() && contest.freeze && *contest.freeze <= base::now_millis();
  std::vector<std::string> problems;
  const auto stored = call.course(*db);
  for (const Problem& problem : list_problems(*db)) {
    if (problem.open && stored->shows_problem(problem.name)) problems.push_back(problem.name);
  }
  std::vector<course::Standing> standings;
  if (call.by_staff() || contest.scoreboard != "off") {
    standings = call.daemon.scoreboard.standings(*db, contest, problems, frozen);
  }
  const std::size_t first = std::min<std::size_t>(call.number("after", 0), standings.size());
  const std::size_t last = std::min(first + call.page_size(), standings.size());
  json::array items;
  for (std::size_t i = first; i < last; ++i) items.push_back(standing_to_json(standings[i], call, contest));
  const auto own = std::ranges::find(standings, call.user.name, &course::Standing::user);
  return json_response(
      {{"contest", course::contest_to_json(contest)},
       {"frozen", frozen},
       {"problems", strings_to_json(problems)},
       {"total", standings.size()},
       {"own", own != standings.end() ? json::value(standing_to_json(*own, call, contest)) : json::value()},
       {"items", std::move(items)},
       {"next", or_null(last < standings.size() ? std::to_string(last) : "")}});
}

Response get_contest(const Call& call) {
  return json_response(course::contest_to_json(load_contest(*call.read())));
}

Response put_contest(const Call& call) {
  const json::value body = call.json_body();
  const base::Fields fields(body, kBody);
  course::Contest contest = course::contest_from_json(fields);
  contest.anonymous = fields.boolean("anonymous", call.course(*call.read())->text.has_value());
  call.write([&](Connection& db) { save_contest(db, contest); });
  return json_response(course::contest_to_json(contest));
}

}  // namespace

Routes scoreboard_routes() {
  return {{"GET", "/api/v1/scoreboard", Access::people, get_scoreboard},
          {"GET", "/api/v1/contest", Access::people, get_contest},
          {"PUT", "/api/v1/contest", Access::instructors, put_contest}};
}

}  // namespace judge::server
