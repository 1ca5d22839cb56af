#include "judge/server/store/results.hpp"

#include "judge/base/archive.hpp"
#include "judge/base/digest.hpp"
#include "judge/base/json.hpp"
#include "judge/model/result/result_json.hpp"

namespace judge::server {
namespace {

// The keys are those of the result's own JSON, so that one reader reads both.
json::object outline_of(const model::Result& result) {
  json::array tests;
  for (const model::TestResult& test : result.tests) {
    json::object& entry =
        tests.emplace_back(json::object{{"name", test.name}, {"verdict", model::verdict_code(test.verdict)}})
            .as_object();
    if (test.marks != 1) entry["marks"] = test.marks;
    if (test.score) entry["score"] = *test.score;
  }
  json::object outline{{"verdict", model::verdict_code(result.verdict)}, {"tests", std::move(tests)}};
  if (result.tests.empty()) outline["reason"] = result.reason.word();
  return outline;
}

model::Result parse_stored_result(std::string_view text, Id submission) {
  const std::string origin = "the result of submission " + std::to_string(submission);
  const json::value stored = base::parse_json(text, origin);
  return model::result_from_json(base::Fields(stored, origin));
}

void store_both_forms(Connection& db, Id submission, const model::Result& result) {
  const StoredResult stored = stored_form(result);
  query(db, "REPLACE INTO results VALUES (?, ?)", submission, stored.outline).exec();
  query(db, "REPLACE INTO whole_results VALUES (?, ?)", submission, Bytes{stored.packed}).exec();
  query(db, "UPDATE submissions SET outline = ? WHERE id = ?", stored.outline_hash, submission).exec();
}

}  // namespace

StoredResult stored_form(const model::Result& result) {
  const std::string outline = base::to_json_text(outline_of(result));
  return {outline, base::digest({outline}),
          base::make_archive({{"result.json", base::to_json_text(model::to_json(result))}})};
}

void put_result(Connection& db, Id submission, const model::Result& result, std::string_view pack_version) {
  store_both_forms(db, submission, result);
  query(db,
        "UPDATE submissions SET language = ?1, verdict = ?2, score = ?3, max_score = ?4, pack_version = ?5, "
        "first_was_je = (?2 = 'JE') WHERE id = ?6",
        result.language, model::verdict_code(result.verdict), result.score, result.max_score, pack_version,
        submission)
      .exec();
}

model::Result load_result(Connection& db, Id submission) {
  const auto packed =
      first_text(query(db, "SELECT packed FROM whole_results WHERE submission = ?", submission));
  if (!packed) return load_outline(db, submission);
  base::ArchiveReader reader(*packed, "a stored result");
  reader.next();
  return parse_stored_result(reader.read(std::string::npos), submission);
}

model::Result load_outline(Connection& db, Id submission) {
  return parse_stored_result(
      first_text(query(db, "SELECT json FROM results WHERE submission = ?", submission)).value(), submission);
}

Id next_plain_result(Connection& db, Id after) {
  return first_integer(query(db,
                             "SELECT id FROM submissions WHERE id > ? AND outline IS NULL AND "
                             "EXISTS (SELECT 1 FROM results WHERE submission = id) ORDER BY id LIMIT 1",
                             after));
}

void convert_plain_result(Connection& db, Id submission) {
  store_both_forms(db, submission, load_result(db, submission));
}

}  // namespace judge::server
