// Puts each team's result and feedback pages into the work folder, as soon as the team is marked.
#pragma once

#include "judge/course/download/plan.hpp"

namespace judge::report {

class FeedbackWriter {
 public:
  FeedbackWriter(const course::Plan& plan, fs::path work);

  // Writes the files, and records their paths in each row. Thread-safe. Throws HostError.
  void write(std::vector<course::GradeRow>& rows, const model::Result& result) const;

 private:
  fs::path work_;
  std::map<std::string, std::string> students_;  // file names, by id
  std::map<std::string, std::string> folders_;   // by assignment
};

// For each id, a file name that is safe on any system and is no other's, even where letter case is ignored.
std::map<std::string, std::string> safe_file_names(const std::vector<std::string>& ids);

}  // namespace judge::report
