#include "judge/server/store/submissions.hpp"

#include "judge/model/result/result_json.hpp"
#include "judge/server/store/database.hpp"
#include "judge/server/store/jobs.hpp"

namespace judge::server {
namespace {

std::vector<Entry> select_entries(Connection& db, const std::string& rest, const Parameters& parameters) {
  Rows rows = db.query(
      "SELECT id, user, problem, filename, chosen_language, source, submitted_at, verdict, language, score, "
      "max_score, pack_version FROM submissions " +
          rest,
      parameters);
  std::vector<Entry> entries;
  while (rows.next()) {
    entries.push_back({rows.integer(0), rows.text(1), rows.text(2), rows.text(3), rows.text(4), rows.text(5),
                       rows.integer(6), parse_verdict(rows.text(7)), rows.text(8), rows.real(9),
                       rows.real(10), rows.text(11)});
  }
  return entries;
}

}  // namespace

Id add_entry(Connection& db, const Entry& entry, std::string_view upload, std::string_view retry_key) {
  put_blob(db, entry.source, upload);
  const Id id = db.insert(
      "INSERT INTO submissions (user, problem, filename, chosen_language, source, submitted_at, retry_key) "
      "VALUES (?, ?, ?, ?, ?, ?, nullif(?, ''))",
      {entry.user, entry.problem, entry.filename, entry.chosen_language, entry.source, entry.submitted_at,
       retry_key});
  db.run("UPDATE users SET uploaded = uploaded + ? WHERE name = ?", {upload.size(), entry.user});
  add_job(db, id, entry.user);
  return id;
}

std::optional<Entry> find_entry(Connection& db, Id id) {
  return first_of(select_entries(db, "WHERE id = ?", {id}));
}

std::optional<Entry> find_retried_entry(Connection& db, std::string_view user, std::string_view retry_key) {
  return first_of(select_entries(db, "WHERE user = ? AND retry_key = ?", {user, retry_key}));
}

std::vector<Entry> list_entries(Connection& db, const EntryFilter& filter) {
  // One user's rows are few; left alone, SQLite might walk a whole problem's instead.
  std::string rest = filter.user.empty() ? "WHERE true" : "INDEXED BY submissions_by_user WHERE true";
  Parameters parameters;
  const auto require = [&](const char* condition, const Parameter& value) {
    rest.append(" AND ").append(condition);
    parameters.push_back(value);
  };
  if (filter.id != 0) require("id = ?", filter.id);
  if (!filter.user.empty()) require("user = ?", filter.user);
  if (!filter.problem.empty()) require("problem = ?", filter.problem);
  if (filter.verdict) require("verdict = ?", verdict_code(*filter.verdict));
  if (filter.before != 0) require("id < ?", filter.before);
  parameters.emplace_back(filter.limit);
  return select_entries(db, rest + " ORDER BY id DESC LIMIT ?", parameters);
}

void put_result(Connection& db, Id submission, const Result& result, std::string_view pack_version) {
  db.run("INSERT INTO results VALUES (?, ?)", {submission, to_json_text(to_json(result))});
  db.run(
      "UPDATE submissions SET language = ?, verdict = ?, score = ?, max_score = ?, pack_version = ? WHERE id "
      "= ?",
      {result.language, verdict_code(result.verdict), result.score, result.max_score, pack_version,
       submission});
}

Result load_result(Connection& db, Id submission) {
  const std::string origin = "the result of submission " + std::to_string(submission);
  const json::value stored =
      parse_json(db.text("SELECT json FROM results WHERE submission = ?", {submission}).value(), origin);
  return result_from_json(Fields(stored, origin));
}

}  // namespace judge::server
