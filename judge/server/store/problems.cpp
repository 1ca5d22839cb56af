#include "judge/server/store/problems.hpp"

#include "judge/server/store/database.hpp"

namespace judge::server {
namespace {

std::vector<Problem> select_problems(Connection& db, const std::string& rest, const Parameters& parameters) {
  Rows rows =
      db.query("SELECT name, title, version, claims, open, loaded_at FROM problems " + rest, parameters);
  std::vector<Problem> problems;
  while (rows.next()) {
    problems.push_back(
        {rows.text(0), rows.text(1), rows.text(2), rows.text(3), rows.integer(4) != 0, rows.integer(5)});
  }
  return problems;
}

}  // namespace

void put_problem(Connection& db, const Problem& problem, std::string_view archive) {
  put_blob(db, problem.version, archive);
  db.run(
      "INSERT INTO problems VALUES (?1, ?2, ?3, ?4, ?5, ?6) "
      "ON CONFLICT (name) DO UPDATE SET title = ?2, version = ?3, claims = ?4, loaded_at = ?6",
      {problem.name, problem.title, problem.version, problem.claims, problem.open, now_millis()});
}

void set_problem_open(Connection& db, std::string_view name, bool open) {
  db.run("UPDATE problems SET open = ? WHERE name = ?", {open, name});
}

std::optional<Problem> find_problem(Connection& db, std::string_view name) {
  return first_of(select_problems(db, "WHERE name = ?", {name}));
}

std::vector<Problem> list_problems(Connection& db) { return select_problems(db, "ORDER BY name", {}); }

}  // namespace judge::server
