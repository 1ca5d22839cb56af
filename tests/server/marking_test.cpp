// `judge grade` and the daemon give the same grades for the same work.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "judge/base/aliases.hpp"
#include "judge/base/archive.hpp"
#include "judge/base/words.hpp"
#include "judge/course/attempts.hpp"
#include "judge/course/download/download_attempts.hpp"
#include "judge/course/download/plan.hpp"
#include "judge/course/download/rows.hpp"
#include "judge/course/time.hpp"
#include "judge/engine/score/scoring.hpp"
#include "judge/model/error.hpp"
#include "judge/model/language/language.hpp"
#include "judge/model/pack/pack.hpp"
#include "judge/model/result/result.hpp"
#include "judge/model/result/verdict.hpp"
#include "judge/model/submission/submission.hpp"
#include "judge/server/client/packing.hpp"
#include "judge/server/course/grade_table.hpp"
#include "judge/server/store/blobs.hpp"
#include "judge/server/store/database.hpp"
#include "judge/server/store/problems.hpp"
#include "judge/server/store/results.hpp"
#include "judge/server/store/schema.hpp"
#include "judge/server/store/submissions.hpp"
#include "judge/server/store/users.hpp"

namespace judge::server {
namespace {

using model::Verdict;

const std::string kModern = "problem_format_version: 2025-09\nname: P\nuuid: p\n";
const Words kTests{"sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/c/1", "secret/c/2"};

// Each kind of pack in which one group's result can depend on another's.
const std::vector<Files> kPacks{
    {{"problem.yaml", kModern + "type: scoring\n"},
     {"data/secret/a/test_group.yaml", "max_score: 20\nscore_aggregation: sum\n"},
     {"data/secret/b/test_group.yaml", "max_score: 30\nrequire_pass: secret/a\n"},
     {"data/secret/c/test_group.yaml",
      "max_score: 50\nscore_aggregation: sum\nrequire_pass: [sample, secret/b]\n"}},
    {{"problem.yaml", kModern + "type: scoring\n"},
     {"data/secret/test_group.yaml", "max_score: 50\nscore_aggregation: min\n"},
     {"data/secret/a/test_group.yaml", "max_score: 50\nscore_aggregation: sum\n"},
     {"data/secret/b/test_group.yaml", "max_score: 50\n"},
     {"data/secret/c/test_group.yaml", "max_score: 50\nscore_aggregation: sum\nrequire_pass: secret/a\n"}},
    {{"problem.yaml", "name: P\ntype: scoring\n"}},  // stops at its first failure
    {{"problem.yaml", "name: P\ntype: scoring\n"},
     {"data/testdata.yaml", "on_reject: continue\ngrader_flags: avg\n"}},
    {{"problem.yaml", "name: P\n"}}};

// Stands in for the engine. The program is one letter a test: accepted, wrong, a rule's violation or a judge
// error.
model::Result judge_letters(const model::Pack& pack, const model::Submission& submission) {
  if (!submission.files.contains("main.py")) throw model::SubmissionError("there is no program");
  const std::map<char, model::Verdict> verdicts{{'a', model::Verdict::AC},
                                                {'w', model::Verdict::WA},
                                                {'r', model::Verdict::RV},
                                                {'j', model::Verdict::JE}};
  const auto run = [&](std::size_t test) {
    const std::string& name = pack.tests[test].name;
    const char letter = submission.files.at("main.py").at(std::ranges::find(kTests, name) - kTests.begin());
    return model::TestResult{.name = name, .verdict = verdicts.at(letter)};
  };
  model::Result result{.problem = pack.name, .language = "python"};
  engine::score_tests(pack, {run}, result);
  return result;
}

struct HandIn {
  std::string student;
  course::Time time;
  Files files;
};

// One class, both as a download and in a daemon's store.
class TwoWays {
 public:
  TwoWays(Files pack, const json::object& assignment, const Words& students) : students_(students) {
    for (const std::string& test : kTests)
      pack.insert({{"data/" + test + ".in", ""}, {"data/" + test + ".ans", ""}});
    base::write_tree(temp_.path() / "p", pack);
    archive_ = base::make_archive(pack);
    const json::object course{{"time_zone", "Europe/Berlin"},
                              {"roster", "roster.csv"},
                              {"late_days", 2},
                              {"assignments", json::array{assignment}}};
    course_ = base::to_json_text(course);
    base::write_tree(temp_.path(), {{"course.json", course_}, {"roster.csv", base::join(students, "\n")}});
    prepare_schema(db_, "memory");
    put_problem(db_, {"p", "P", "v1"}, archive_);
    for (const std::string& student : students) add_user(db_, {student});
  }

  void hand_in(const HandIn& work) {
    const fs::path folder =
        temp_.path() / "class" / (work.student + "@" + course::TimeZone().format(work.time));
    base::write_tree(folder, work.files);
    const PackedUpload upload = pack_upload(folder);
    const Entry entry{.user = work.student,
                      .problem = "p",
                      .filename = upload.filename,
                      .source = blob_hash(upload.bytes),
                      .submitted_at = work.time.time_since_epoch().count() * 1000};
    const model::Result result = course::judge_attempt(judge_letters, *packs_.get("p", "v1"), [&] {
      return model::open_upload(upload.filename, upload.bytes);
    });
    put_result(db_, add_entry(db_, entry, upload.bytes, ""), result, "v1");
  }

  // Each gives "grade raw penalty" by student.
  Words from_download() const {
    static const model::Languages languages;
    const course::Plan plan = course::make_plan({.path = temp_.path() / "class",
                                                 .course_file = temp_.path() / "course.json",
                                                 .download = {.pattern = "{student}@{time}"}},
                                                languages);
    course::DownloadAttempts source(plan.students, plan.tasks, judge_letters);
    const course::Task& task = plan.tasks.at(0);
    course::TermMarking term(plan.course, [&](const course::Assignment&) { return &source; });
    Words grades;
    for (const std::string& student : students_) {
      const course::TeamMarks marks = term.mark(task.assignment, course::team_of(task.assignment, student));
      for (const course::GradeRow& row : course::rows_of(marks, plan, task, source)) {
        if (row.student.id != student) continue;
        grades.push_back(base::join(
            {course::points_cell(row.grade), course::points_cell(row.raw), course::points_cell(row.penalty)},
            " "));
      }
    }
    return grades;
  }

  Words from_store() {
    const StoredCourse stored = read_stored_course(db_, {{kCourseFile, course_}});
    StoredTerm term(db_, stored.course, {packs_, cache_, judge_letters});
    const auto table = grade_table(term, assignments_to_grade(db_, stored), students_of(stored), false);
    Words grades;
    for (std::size_t row = 1; row < table.size(); ++row)
      grades.push_back(base::join({table[row][3], table[row][4], table[row][5]}, " "));
    return grades;
  }

 private:
  base::TempDir temp_;
  Words students_;
  std::string archive_;
  std::string course_;
  Connection db_ = open_connection(":memory:");
  PackCache packs_{temp_.path() / "unpacked",
                   [this](const std::string&, const fs::path& file) { base::write_file(file, archive_); }};
  MarkingCache cache_;
};

const course::Time kDue =
    course::TimeZone("Europe/Berlin").deadline("2026-10-24 23:59");  // summer time ends next day
const std::string kScan(1'100'000, '%');

TEST(Marking, ALargeRequiredFileCountsAndRequirePassHoldsForOneGroup) {
  TwoWays both(kPacks[0], {{"problem", "p"}, {"groups", "b"}, {"required_files", "affidavit.*"}},
               {"s1", "s2", "s3", "s4"});
  both.hand_in({"s1", kDue, {{"main.py", "aaaaaa"}, {"affidavit.pdf", kScan}}});
  both.hand_in({"s2", kDue, {{"main.py", "aawaaa"}, {"affidavit.pdf", "%"}}});
  both.hand_in({"s3", kDue, {{"main.py", "waaaww"}}});
  both.hand_in({"s3", kDue + std::chrono::hours(1), {{"affidavit.pdf", kScan}}});
  both.hand_in({"s4", kDue, {{"main.py", "aaaaaa"}, {"video.mp4", kScan}}});
  const Words expected{"30 30 0", "0 0 0", "30 30 0", "0 30 30"};
  EXPECT_EQ(both.from_download(), expected);
  EXPECT_EQ(both.from_store(), expected);
}

TEST(Marking, AGroupThatTheWholePackNeverReachedIsJudgedByItself) {
  TwoWays both(kPacks[4], {{"problem", "p"}, {"groups", "c"}}, {"s1", "s2"});
  both.hand_in({"s1", kDue, {{"main.py", "awaaaa"}}});
  both.hand_in({"s2", kDue, {{"main.py", "awaaaw"}}});
  EXPECT_EQ(both.from_store(), (Words{"100 100 0", "0 0 0"}));
}

class RandomClass {
 public:
  explicit RandomClass(unsigned seed) : random_(seed) {}

  template <class Value>
  Value one_of(const std::vector<Value>& values) {
    return values[random_() % values.size()];
  }

  json::object assignment() {
    const auto one_of_json = [&](const char* list) {
      const json::array choices = base::parse_json(list, "choices").as_array();
      return choices[random_() % choices.size()];
    };
    return {
        {"problem", "p"},
        {"due", "2026-10-24 23:59"},
        {"groups", one_of_json(R"([null, ["a"], ["b"], ["c"], ["a", "c"], ["b", "c"]])")},
        {"points", one_of_json("[null, 7]")},
        {"attempt", one_of_json(R"(["last", "best"])")},
        {"late",
         one_of_json(
             R"([null, {"percent_per_day": 10, "max_days": 2}, {"percent_per_hour": 1, "of": "score", "grace_minutes": 600}])")},
        {"extensions", one_of_json(R"([null, {"s1": 1}, {"s2": 2, "s4": 0.5}])")},
        {"partners", one_of_json(R"([null, [["s1", "s2"]], [["s4", "s1"], ["s2", "s3", "s5"]]])")},
        {"required_files", one_of_json(R"([null, "affidavit.*", ["affidavit.pdf", "*.md"], "judge.json"])")},
        {"max_attempts", one_of_json("[null, 1, 2]")},
        {"opens", one_of_json(R"([null, "2026-10-24"])")},
        {"late_days", one_of_json("[null, 0, 1]")},
        {"overrides", one_of_json(R"([null, {"s2": {"grade": 3, "note": "ill"}}])")},
        {"written", one_of_json(R"([null, {"points": 5, "scores": {"s1": 4, "s3": 2}}])")}};
  }

  Files files(bool with_errors) {
    Files files;
    if (random_() % 6 > 0) {
      for (std::size_t i = 0; i < kTests.size(); ++i)
        files["main.py"] +=
            random_() % 30 == 0 ? "rj"[with_errors ? random_() % 2 : 0] : "aaaaw"[random_() % 5];
    }
    if (files.empty() || random_() % 2 == 0) {
      files[one_of<std::string>({"affidavit.pdf", "docs/Affidavit-1.PDF", "affidavit (2).png",
                                 "other.pdf"})] = random_() % 8 == 0 ? kScan : "%";
    }
    if (files.contains("main.py") && random_() % 4 == 0)
      files["notes.tar.gz"] = base::make_archive({{"notes.md", "x"}});
    if (random_() % 5 == 0) files["judge.json"] = "{}";
    if (random_() % 5 == 0)
      return {{one_of<std::string>({"work.tar.gz", "affidavit.tgz"}), base::make_archive(files)}};
    return files;
  }

  std::chrono::seconds pause() { return std::chrono::seconds(1 + random_() % 80'000); }

 private:
  std::mt19937 random_;
};

TEST(Marking, RandomClassesGetEqualGradesFromADownloadAndFromTheStore) {
  const Words students{"s1", "s2", "s3", "s4", "s5"};
  std::set<std::string> seen;
  for (unsigned seed = 0; seed < 150; ++seed) {
    RandomClass random(seed);
    const json::object assignment = random.assignment();
    TwoWays both(kPacks[seed % kPacks.size()], assignment, students);
    course::Time time = kDue - std::chrono::hours(48);
    // A JE in a group that does not count happens only on the daemon, which alone runs that group. It then
    // uses no attempt there, so it is no part of what the two have alike.
    const bool with_errors = assignment.at("groups").is_null() || assignment.at("max_attempts").is_null();
    for (int i = 0; i < 10; ++i)
      both.hand_in({random.one_of(students), time += random.pause(), random.files(with_errors)});
    const Words grades = both.from_download();
    ASSERT_EQ(grades, both.from_store()) << "seed " << seed << ": " << base::to_json_text(assignment);
    seen.insert(grades.begin(), grades.end());
  }
  EXPECT_GT(seen.size(), 50U) << "the classes are too much alike to show anything";
}

}  // namespace

}  // namespace judge::server
