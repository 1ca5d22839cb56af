#include "judge/server/store/jobs.hpp"

#include "judge/server/store/rejudges.hpp"
#include "judge/server/store/submissions.hpp"

namespace judge::server {
namespace {

constexpr int kOfferedPerUser = 2;
constexpr int kOfferedRejudges = 16;

void append_ids(Rows rows, std::vector<Id>& ids) {
  while (rows.next()) ids.push_back(rows.integer(0));
}

}  // namespace

void add_job(Connection& db, Id submission, std::string_view user) {
  const std::int64_t serving = db.integer(
      "SELECT coalesce((SELECT min(turn) FROM jobs WHERE rejudge = 0), (SELECT max(last_turn) + 1 FROM "
      "users))");
  db.run("UPDATE users SET last_turn = max(last_turn + 1, ?) WHERE name = ?", {serving, user});
  db.run("INSERT INTO jobs (submission, rejudge, turn) SELECT ?, 0, last_turn FROM users WHERE name = ?",
         {submission, user});
}

std::optional<StoredJob> find_job(Connection& db, Id id) {
  Rows row = db.query(
      "SELECT s.problem, coalesce(r.pack_version, p.version), s.source, s.filename, s.chosen_language, s.id, "
      "j.rejudge, j.failures, j.crashes FROM jobs j JOIN submissions s ON s.id = j.submission "
      "JOIN problems p ON p.name = s.problem LEFT JOIN rejudges r ON r.id = j.rejudge WHERE j.id = ?",
      {id});
  if (!row.next()) return std::nullopt;
  return StoredJob{{id, row.text(0), row.text(1), row.text(2), row.text(3), row.text(4)},
                   row.integer(5),
                   row.integer(6),
                   static_cast<int>(row.integer(7)),
                   static_cast<int>(row.integer(8))};
}

std::optional<StoredJob> finish_job(Connection& db, Id id, const Result& result, std::string_view pack) {
  std::optional<StoredJob> stored = find_job(db, id);
  if (!stored) return std::nullopt;
  db.run("DELETE FROM jobs WHERE id = ?", {id});
  if (stored->rejudge == 0) {
    put_result(db, stored->submission, result, pack);
  } else {
    put_preview(db, stored->rejudge, stored->submission, result);
  }
  return stored;
}

std::optional<StoredJob> claim_job(Connection& db) {
  const Id id = db.integer("SELECT id FROM jobs WHERE NOT claimed ORDER BY rejudge, turn, id LIMIT 1");
  db.run("UPDATE jobs SET claimed = true WHERE id = ?", {id});
  return find_job(db, id);
}

// A job that failed, or ran during a crash, loses a turn, so that it does not keep the others waiting.
void release_job(Connection& db, Id id, bool failed) {
  db.run("UPDATE jobs SET claimed = false, failures = failures + ?1, turn = turn + ?1 WHERE id = ?2",
         {failed, id});
}

void release_crashed_jobs(Connection& db) {
  db.run("UPDATE jobs SET claimed = false, crashes = crashes + 1, turn = turn + 1 WHERE claimed");
}

std::vector<Id> jobs_to_offer(Connection& db) {
  std::vector<Id> ids;
  append_ids(
      db.query("SELECT id FROM (SELECT j.id, turn, row_number() OVER (PARTITION BY user ORDER BY j.id) place "
               "FROM jobs j JOIN submissions s ON s.id = j.submission WHERE rejudge = 0) "
               "WHERE place <= ? ORDER BY turn, id",
               {kOfferedPerUser}),
      ids);
  append_ids(db.query("SELECT id FROM jobs WHERE rejudge > 0 ORDER BY rejudge, turn, id LIMIT ?",
                      {kOfferedRejudges}),
             ids);
  return ids;
}

std::int64_t jobs_ahead_of(Connection& db, Id submission) {
  return db.integer(
      "SELECT count(*) FROM jobs WHERE rejudge = 0 AND (turn, id) < "
      "(SELECT turn, id FROM jobs WHERE submission = ? AND rejudge = 0)",
      {submission});
}

Backlog measure_backlog(Connection& db) {
  Backlog backlog{db.integer("SELECT count(*) FROM jobs WHERE rejudge = 0"),
                  db.integer("SELECT count(*) FROM jobs WHERE rejudge > 0")};
  if (backlog.submissions > 0) {
    backlog.oldest = db.integer(
        "SELECT submitted_at FROM submissions WHERE id = (SELECT min(submission) FROM jobs WHERE rejudge = "
        "0)");
  }
  return backlog;
}

}  // namespace judge::server
