// Decides which assignments a download is graded for, and finds every mistake in that setup
// before anything is judged.
#pragma once

#include <string>
#include <vector>

#include "judge/course/download/download.hpp"
#include "judge/course/sheet.hpp"
#include "judge/model/pack/pack.hpp"

namespace judge::course {

struct PlanRequest {
  fs::path path;
  fs::path course_file;  // these may all be empty
  fs::path times_file;
  std::string times_column;
  std::string problem;
  std::vector<std::string> assignments;
  std::vector<std::string> gradebook_columns;  // one for each assignment
  DownloadOptions download;                    // its encoding holds for the course's files too
};

struct Task {
  Assignment assignment;
  model::Pack pack;  // narrowed to the assignment's groups
};

struct Plan {
  Course course;  // the whole term, with its students resolved
  bool has_course = false;
  Download download;             // its senders have become `students`
  std::vector<Sender> students;  // sorted by id
  std::vector<Task> tasks;
  Sheet sheet;                   // without rows
  std::vector<fs::path> inputs;  // the files and folders that it was made from

  const Sender& student(const std::string& id) const;
};

// Throws UserError or PackError.
Plan make_plan(PlanRequest request, const model::Languages& languages);

// Narrows the plan to one of several shards. The packs' contents are added to the fingerprint, so that shards
// can be merged only if they used the same packs.
void take_shard(Plan& plan, int shard, int shards);

}  // namespace judge::course
