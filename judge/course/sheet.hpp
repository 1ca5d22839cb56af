// A graded class as plain data: one short row for each student and assignment. The full results stay on disk.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/base/json.hpp"
#include "judge/course/download/unpack.hpp"
#include "judge/course/marking.hpp"
#include "judge/course/roster.hpp"
#include "judge/model/result/result.hpp"

namespace judge::course {

std::string_view status_code(Status status);  // "awaiting_written"

// A test that failed, or that lost marks and so has the verdict AC.
struct Shortfall {
  std::string test;
  model::Verdict verdict = model::Verdict::WA;
  std::string reason;
};

struct GradeRow {
  std::string assignment;
  Person student;
  Status status = Status::missing;
  std::vector<std::string> partners;

  std::optional<double> raw;
  std::optional<double> penalty;
  std::optional<double> written;
  std::optional<double> grade;
  std::optional<double> out_of;
  std::optional<int> late_days;  // spent on it; none if the assignment takes none

  std::vector<std::string> files;  // of the attempt that counts, as the download names them
  std::string submitted;           // empty if that is not known
  std::string late;                // "2 d 3 h", "no" or "unknown"; empty if there is no deadline
  std::vector<std::string> notes;  // how the grade came about; the student sees these
  std::vector<model::Flag> flags;  // for the instructor alone

  model::Verdict verdict = model::Verdict::JE;
  std::string message;
  std::vector<Shortfall> shortfalls;
  double seconds = 0;
  std::string feedback;  // the page's path in the output folder

  std::size_t tests_cached = 0;
  std::map<std::string, std::size_t> tests_run;  // counts, by the reason that they ran
  std::string result_file;                       // in the work folder
};

struct SheetAssignment {
  std::string name;
  std::string title;  // the pack's
  std::string due;
  std::string gradebook_column;
};

inline constexpr std::string_view kSimilarityPage = "similarity.html";

struct Lead {
  std::string a;
  std::string b;
  double similarity = 0;
};

struct Sheet {
  std::string title;
  std::string layout;
  std::string fingerprint;  // of the class and the rules; the same in all shards of one run
  int shard = 1;
  int shards = 1;
  std::vector<SheetAssignment> assignments;
  std::vector<Skipped> skipped;
  std::vector<std::string> warnings;
  Words teams;  // a line for each team that the roster made
  bool has_similarity_page = false;
  std::vector<Lead> leads;  // the most similar pairs
  std::vector<GradeRow> rows;
};

// "1234 (Student One)", and the assignment too if there are several.
std::string row_label(const Sheet& sheet, const GradeRow& row);
// By assignment in the course's order, then by student.
void sort_rows(Sheet& sheet);
// Fills in what a row keeps of its result.
void summarise(const model::Result& result, GradeRow& row);
// Empty for none.
std::string points_cell(std::optional<double> points);

// A sheet's JSON holds all but its rows. The readers throw UserError.
json::object to_json(const GradeRow& row);
json::object to_json(const Sheet& sheet);
GradeRow row_from_json(const base::Fields& fields);
Sheet sheet_from_json(const base::Fields& fields);

}  // namespace judge::course
