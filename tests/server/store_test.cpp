#include <gmock/gmock.h>

#include <array>
#include <thread>

#include "judge/base/digest.hpp"
#include "judge/base/error.hpp"
#include "judge/base/json.hpp"
#include "judge/model/result/result_json.hpp"
#include "judge/server/serve.hpp"
#include "judge/server/store/blobs.hpp"
#include "judge/server/store/database.hpp"
#include "judge/server/store/jobs.hpp"
#include "judge/server/store/rejudges.hpp"
#include "judge/server/store/results.hpp"
#include "judge/server/store/schema.hpp"
#include "judge/server/store/users.hpp"

namespace judge::server {
namespace {

class Store : public testing::Test {
 protected:
  Store() {
    db.exec("PRAGMA synchronous = OFF");
    put_problem(db, problem, "pack");
    for (const char* name : {"a", "b", "c"}) add_user(db, {name});
  }

  Id submit(const std::string& user) {
    return add_entry(db, {.user = user, .problem = "sum", .source = "s"}, "", "");
  }

  // Judges the next job, and says whose it was.
  std::string serve(const model::Result& result = {.verdict = model::Verdict::AC, .score = 100}) {
    const StoredJob claimed = claim_job(db).value();
    finish_job(db, claimed.job.id, result, "v1");
    return find_entry(db, claimed.submission).value().user;
  }

  std::string serve_next(int jobs) {
    std::string users;
    while (jobs-- > 0) users += serve();
    return users;
  }

  base::TempDir folder;
  Database database{folder.path(), Database::IfAbsent::create};
  Connection db = open_connection(folder.path() / "judge.sqlite");
  Problem problem{"sum", "Sum", "v1"};
};

TEST_F(Store, EveryoneWhoWaitsGetsOneJobARound) {
  for (const char* user : {"a", "a", "a", "a", "b", "b"}) submit(user);
  EXPECT_EQ(serve_next(2), "ab");
  EXPECT_EQ(jobs_ahead_of(db, submit("c")), 2);
  EXPECT_EQ(serve_next(5), "abcaa");
}

TEST_F(Store, SubmittingAgainAtOnceStarvesNobody) {
  for (const char* user : {"a", "a", "b", "c"}) submit(user);
  std::string order = serve();
  for (int i = 0; i < 3; ++i) {
    order += serve();
    submit(order.substr(order.size() - 1));
  }
  EXPECT_EQ(order, "abca");
}

TEST_F(Store, AnEarlierFloodCostsNothingOnceTheQueueHasEmptied) {
  for (int i = 0; i < 5; ++i) submit("a");
  serve_next(5);
  for (const char* user : {"b", "b", "b", "a"}) submit(user);
  EXPECT_EQ(serve_next(2), "ba");
}

TEST_F(Store, RejudgesWaitForNewSubmissionsAndAJudgeErrorReplacesNoResult) {
  const Id first = submit("a");
  serve();
  const Id rejudge = add_rejudge(db, problem, list_entries(db, {}));
  submit("b");
  EXPECT_EQ(serve(), "b");
  EXPECT_EQ(serve(model::judge_error("sum", model::JudgeReason::host_error, "")), "a");
  EXPECT_EQ(find_rejudge(db, rejudge).value().status, "ready");
  apply_rejudge(db, find_rejudge(db, rejudge).value());
  EXPECT_EQ(find_entry(db, first).value().score, 100);
  EXPECT_EQ(load_result(db, first).verdict, model::Verdict::AC);
}

TEST_F(Store, ACrashIsCountedAgainstTheJobsThatWereRunning) {
  submit("a");
  submit("b");
  claim_job(db);
  release_crashed_jobs(db);
  EXPECT_EQ(claim_job(db).value().crashes, 0);
  EXPECT_EQ(claim_job(db).value().crashes, 1);
}

TEST_F(Store, OfWritersWhoShareACommitOnlyThoseWhoThrowLoseTheirWork) {
  std::atomic<int> refused = 0;
  std::vector<std::jthread> writers;
  writers.reserve(40);
  for (int i = 0; i < 40; ++i) {
    writers.emplace_back([&, i] {
      const std::string key = std::to_string(i);
      try {
        database.write([&](Connection& own) {
          put_setting(own, key, key);
          if (i % 2 == 1) throw base::UserError("refused");
        });
      } catch (const base::UserError&) {
        ++refused;
      }
      EXPECT_EQ(find_setting(*database.read(), key).has_value(), i % 2 == 0);
    });
  }
  writers.clear();
  EXPECT_EQ(refused, 20);
}

TEST_F(Store, AFullDiskStoresNothingAndPasses) {
  database.write([](Connection& own) { own.exec("PRAGMA max_page_count = 1"); });
  EXPECT_THROW(database.write([](Connection& own) {
    put_setting(own, "half", "done");
    put_blob(own, "large", std::string(1 << 20, 'x'));
  }),
               DiskFull);
  EXPECT_EQ(find_setting(db, "half"), std::nullopt);
  database.write([](Connection& own) { put_setting(own, "small", "fits"); });
  EXPECT_EQ(find_setting(db, "small"), "fits");
}

TEST_F(Store, ABlobInPartsReadsBackWholeAndLoosePartsAreDropped) {
  std::string bytes(5'000'000, 'a');
  for (std::size_t i = 0; i < bytes.size(); i += 1000) bytes[i] = static_cast<char>(i / 1000);
  base::write_file(folder.path() / "pack", bytes);
  for (const char* hash : {"kept", "loose"}) put_blob_parts(database, hash, folder.path() / "pack");
  put_blob(db, "kept", "");
  drop_loose_parts(db);
  EXPECT_EQ(blob_size(db, "kept"), bytes.size());
  EXPECT_TRUE(load_blob(db, "kept") == bytes);
  EXPECT_EQ(first_text(query(db, "SELECT group_concat(DISTINCT hash) FROM blob_parts")), "kept");
  EXPECT_EQ(base::digest_contents(folder.path() / "pack"), blob_hash(bytes));
}

TEST_F(Store, AResultOfSchema1IsTheSameBeforeAndAfterItIsConverted) {
  const model::Result result{
      .verdict = model::Verdict::WA,
      .score = 5,
      .tests = {{.name = "secret/1", .marks = 0.5, .dialogue = std::string(200'000, '<') + "\n"}}};
  const Id id = submit("a");
  const std::string whole = base::to_json_text(model::to_json(result));
  query(db, "INSERT INTO results VALUES (?, ?)", id, whole).exec();
  for (const Id plain : {id, Id{0}}) {
    EXPECT_EQ(next_plain_result(db, 0), plain);
    EXPECT_TRUE(base::to_json_text(model::to_json(load_result(db, id))) == whole);
    EXPECT_EQ(load_outline(db, id).tests.at(0).marks, 0.5);
    convert_plain_result(db, id);
  }
  EXPECT_LT(first_integer(query(db, "SELECT length(json) + length(packed) FROM results, whole_results")),
            2000);
}

TEST_F(Store, AJudgeErrorUsesNoAttemptEvenAfterARejudge) {
  const Id id = submit("a");
  serve(model::judge_error("sum", model::JudgeReason::host_error, ""));
  const Id rejudge = add_rejudge(db, problem, list_entries(db, {}));
  serve();
  apply_rejudge(db, find_rejudge(db, rejudge).value());
  EXPECT_EQ(load_result(db, id).score, 100);
  EXPECT_TRUE(find_entry(db, id).value().first_was_je);
}

TEST(Migrations, ApplyTheMissingStepsAllOrNone) {
  Connection db = open_connection(":memory:");
  const std::array steps{"CREATE TABLE t (a); INSERT INTO t VALUES (1)", "UPDATE t SET a = a + 1",
                         "nonsense"};
  migrate(db, std::span(steps).first(1), "file");
  EXPECT_THROW(migrate(db, steps, "file"), SQLite::Exception);
  migrate(db, std::span(steps).first(2), "file");
  migrate(db, std::span(steps).first(2), "file");
  EXPECT_EQ(first_integer(query(db, "SELECT a FROM t")), 2);
  EXPECT_THROW(migrate(db, std::span(steps).first(1), "file"), base::UserError);
}

}  // namespace
}  // namespace judge::server
