#include "judge/report/class/publish.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/places.hpp"
#include "judge/base/print_error.hpp"
#include "judge/model/result/result_json.hpp"
#include "judge/report/class/overview.hpp"
#include "judge/report/class/pages.hpp"
#include "judge/report/class/results_file.hpp"
#include "judge/report/class/tables.hpp"

namespace judge::report {
namespace {

fs::path made_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error)
    throw base::UserError(fmt::format("cannot make the folder {}: {}", folder.string(), error.message()));
  return folder;
}

std::optional<course::Gradebook> gradebook_at(const fs::path& file, const base::NamedEncoding& encoding) {
  return file.empty() ? std::nullopt
                      : std::optional(course::Gradebook(base::read_user_file(file), file, encoding));
}

// Paths from a results.json are checked before they are copied or removed, because the
// file may have been edited.
bool is_feedback_path(const std::string& path) {
  return path.starts_with("feedback/") && path.ends_with(".html") && path.find("/../") == std::string::npos;
}

std::optional<course::Sheet> earlier_sheet(const fs::path& file, course::Sheet& sheet) {
  if (!fs::exists(file)) return std::nullopt;
  try {
    return read_grades(file);
  } catch (const base::UserError& error) {
    sheet.warnings.push_back(fmt::format("Changed grades cannot be listed: {}.", error.what()));
    return std::nullopt;
  }
}

void append_step_summary(const std::string& markdown) {
  const std::string file = base::environment_variable("GITHUB_STEP_SUMMARY");
  if (file.empty()) return;
  if (!(std::ofstream(file, std::ios::app) << markdown << std::flush)) {
    base::print_error("judge: cannot add the summary to {}\n", base::printable(file));
  }
}

}  // namespace

Publisher::Publisher(fs::path out, const fs::path& gradebook, const base::NamedEncoding& encoding)
    : out_(std::move(out)), gradebook_(gradebook_at(gradebook, encoding)), work_(made_folder(out_)) {}

void Publisher::prepare(const course::Sheet& sheet) {
  if (!gradebook_) return;
  if (sheet.shards > 1)
    throw base::UserError("a shard has only some of the grades: give --gradebook to `judge merge`");
  for (const course::SheetAssignment& one : sheet.assignments) {
    const std::size_t column =
        gradebook_->column_for({.name = one.name, .gradebook_column = one.gradebook_column}, one.title);
    if (std::ranges::count(columns_, column) > 0) {
      throw base::UserError(
          fmt::format("{} and another assignment would fill the same column of the gradebook; give each its "
                      "\"gradebook_column\", or grade one with --assignment",
                      one.name));
    }
    columns_.push_back(column);
  }
}

void Publisher::fill_gradebook(course::Sheet& sheet) {
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    std::vector<course::GradebookEntry> entries;
    for (const course::GradeRow& row : sheet.rows) {
      if (row.assignment == sheet.assignments[i].name)
        entries.push_back({row.student, row.grade, row.out_of});
    }
    std::ranges::move(gradebook_->fill(columns_[i], entries), std::back_inserter(sheet.warnings));
  }
  base::write_file(out_ / "gradebook.csv", gradebook_->bytes());
}

void Publisher::move_pages(const course::Sheet& sheet, const std::optional<course::Sheet>& before) const {
  std::set<std::string> pages;
  const auto move_page = [&](const std::string& page) {
    fs::create_directories((out_ / page).parent_path());
    fs::rename(work() / page, out_ / page);
    pages.insert(page);
  };
  for (const course::GradeRow& row : sheet.rows) {
    if (row.feedback.empty()) continue;
    move_page(row.feedback);
    if (!row.shortfalls.empty()) move_page(staff_page_path(row));
  }
  if (sheet.has_similarity_page) {
    fs::rename(work() / course::kSimilarityPage, out_ / course::kSimilarityPage);
  } else if (before) {
    fs::remove(out_ / course::kSimilarityPage);
  }
  if (!before) return;
  for (const course::GradeRow& row : before->rows) {
    if (!is_feedback_path(row.feedback)) continue;
    for (const std::string& page : {row.feedback, staff_page_path(row)}) {
      if (!pages.contains(page)) fs::remove(out_ / page);
    }
  }
}

int Publisher::publish(course::Sheet sheet) {
  const std::optional<course::Sheet> before = earlier_sheet(out_ / "results.json", sheet);
  if (gradebook_) {
    fill_gradebook(sheet);
  } else if (before && fs::exists(out_ / "gradebook.csv")) {
    sheet.warnings.emplace_back("gradebook.csv is from an earlier run; give --gradebook to renew it.");
  }
  const std::vector<Section> sections = sections_of(sheet, before);
  const std::string markdown = markdown_summary(sheet, sections);
  move_pages(sheet, before);
  base::write_file(out_ / "grades.csv", grades_csv(sheet));
  if (const std::string spent = late_days_json(sheet); !spent.empty())
    base::write_file(out_ / "late-days.json", spent);
  base::write_file(out_ / "junit.xml", junit_xml(sheet));
  base::write_file(out_ / "index.html", index_page(sheet, sections));
  base::write_file(out_ / "summary.md", markdown);
  write_results(out_ / "results.json", sheet, work());
  if (sheet.shards == 1) append_step_summary(markdown);
  fmt::print("{}\nReport: {}\n", terminal_summary(sheet, sections),
             base::printable((out_ / "index.html").string()));
  return std::ranges::count(sheet.rows, course::Status::judge_error, &course::GradeRow::status) > 0 ? 3 : 0;
}

Words published_names(bool with_gradebook) {
  Words names{"grades.csv",
              "junit.xml",
              "index.html",
              "summary.md",
              "results.json",
              "late-days.json",
              std::string(course::kSimilarityPage)};
  if (with_gradebook) names.emplace_back("gradebook.csv");
  return names;
}

course::Sheet merge_shards(const std::vector<fs::path>& folders, const fs::path& work) {
  std::map<int, course::Sheet> shards;
  for (const fs::path& folder : folders) {
    course::Sheet shard =
        read_results(folder / "results.json", [&](course::GradeRow& row, const base::Fields& fields) {
          if (!is_feedback_path(row.feedback))
            throw base::UserError(folder.string() + ": results.json names a page outside feedback/");
          model::Result result = model::result_from_json(fields);
          course::summarise(result, row);
          write_staff_page(work, row, result);
          row.result_file = store_result(work, std::move(result));
          base::write_file(work / row.feedback, base::read_user_file(folder / row.feedback));
        });
    if (!shards.empty()) {
      const course::Sheet& other = shards.begin()->second;
      if (shard.fingerprint != other.fingerprint || shard.shards != other.shards) {
        throw base::UserError(
            fmt::format("{} is of another download, pack, course file or number of shards than {}",
                        folder.string(), folders[0].string()));
      }
    }
    shard.has_similarity_page = fs::exists(folder / course::kSimilarityPage);
    if (shard.has_similarity_page)
      base::write_file(work / course::kSimilarityPage,
                       base::read_user_file(folder / course::kSimilarityPage));
    const int number = shard.shard;
    if (!shards.emplace(number, std::move(shard)).second)
      throw base::UserError(fmt::format("{}: shard {} is given twice", folder.string(), number));
  }
  const int count = shards.begin()->second.shards;
  course::Sheet whole;
  for (int number = 1; number <= count; ++number) {
    if (!shards.contains(number))
      throw base::UserError(fmt::format("shard {}/{} is missing, and its students with it", number, count));
    if (number == 1) {
      whole = std::move(shards[1]);
    } else {
      std::ranges::move(shards[number].rows, std::back_inserter(whole.rows));
    }
  }
  whole.shards = 1;
  course::sort_rows(whole);
  return whole;
}

}  // namespace judge::report
