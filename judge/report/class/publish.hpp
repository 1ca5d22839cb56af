// The output folder of `judge grade` and `judge merge`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/course/gradebook.hpp"
#include "judge/course/sheet.hpp"

namespace judge::report {

class Publisher {
 public:
  // Makes the folder, and reads the gradebook, if there is one. Throws UserError.
  Publisher(fs::path out, const fs::path& gradebook, const base::NamedEncoding& encoding);

  // Finds the gradebook's columns. Call it before the long work. Throws UserError.
  void prepare(const course::Sheet& sheet);

  // The folder where results and pages wait to be published. It lies in the output folder, so that they
  // can be renamed into place.
  const fs::path& work() const { return work_.path(); }

  // Replaces each file atomically, results.json last, and removes the pages of students who are gone.
  // Prints the summary, appends it to $GITHUB_STEP_SUMMARY, and returns the exit status.
  int publish(course::Sheet sheet);

 private:
  void fill_gradebook(course::Sheet& sheet);
  void move_pages(const course::Sheet& sheet, const std::optional<course::Sheet>& before) const;

  fs::path out_;
  std::optional<course::Gradebook> gradebook_;
  std::vector<std::size_t> columns_;  // one for each assignment
  base::TempDir work_;
};

// The files that a Publisher replaces at the top of its folder.
Words published_names(bool with_gradebook);

// The shards' rows as one sheet, with their results and pages copied into `work`. Throws UserError unless
// the folders hold every shard of one run, once.
course::Sheet merge_shards(const std::vector<fs::path>& folders, const fs::path& work);

}  // namespace judge::report
