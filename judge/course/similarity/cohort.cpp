#include "judge/course/similarity/cohort.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace judge::course {
namespace {

// A file that will not be compared keeps at most its name, for the report.
Files without_bulk(Files files, const model::Languages& languages, bool keep_names) {
  std::set<std::string> sources;
  for (const model::Language* language : languages.present_in(files)) {
    for (std::string& name : model::source_text_of(files, *language)) sources.insert(std::move(name));
  }
  if (!keep_names && !sources.empty())
    std::erase_if(files, [&](const auto& file) { return !sources.contains(file.first); });
  for (auto& [name, bytes] : files) {
    bytes.resize(sources.empty() || sources.contains(name) ? std::min(bytes.size(), kMostFileBytes + 1) : 0);
    bytes.shrink_to_fit();
  }
  return files;
}

// The last attempt first. Attempts with equal files give one work. One that holds no source, such as a lone
// affidavit, is passed over, unless there is no other.
std::vector<Work> works_of(const std::string& student, const ClassToCompare& wanted, AttemptSource& source,
                           const model::Languages& languages, std::vector<NotCompared>& unread) {
  std::vector<Attempt> attempts = source.attempts(student);
  std::ranges::sort(attempts, {}, &Attempt::id);
  std::ranges::stable_sort(attempts, is_before);
  std::vector<Work> works;
  for (std::size_t n = attempts.size(); n > 0 && works.size() < wanted.attempts; --n) {
    const auto id = [&] {
      return wanted.label(attempts[n - 1]) + (works.empty() ? "" : fmt::format(", attempt {}", n));
    };
    try {
      const model::Submission submission = source.submission(attempts[n - 1]);
      const bool is_last_chance = n == 1 && works.empty();
      if (!is_last_chance && submission.language.empty() && languages.present_in(submission.files).empty())
        continue;
      Files files = without_bulk(submission.files, languages, wanted.names_other_files);
      if (std::ranges::count(works, files, &Work::files) > 0) continue;
      works.push_back({.id = id(), .files = std::move(files), .earlier = wanted.earlier});
    } catch (const std::runtime_error& error) {
      unread.push_back({id(), "", error.what()});
    }
  }
  return works;
}

}  // namespace

void add_class(Cohort& cohort, const ClassToCompare& wanted, AttemptSource& source,
               const model::Languages& languages) {
  std::map<std::string, std::vector<Work>> by_student;
  for (const std::string& student : wanted.students)
    by_student[student] = works_of(student, wanted, source, languages, cohort.unread);
  for (const std::string& student : wanted.students) {
    std::set<std::string> own;
    for (const Work& work : by_student[student]) own.insert(work.id);
    for (const Assignment& assignment : wanted.assignments) {
      for (const std::string& member : team_of(assignment, student)) {
        for (const Work& work : by_student[member]) own.insert(work.id);
      }
    }
    for (Work& work : by_student[student]) work.partners = own;
  }
  for (const std::string& student : wanted.students)
    std::ranges::move(by_student[student], std::back_inserter(cohort.works));
}

void add_starters(Cohort& cohort, const model::Pack& pack) {
  for (const char* folder : {"attachments", "include"})
    cohort.starters.push_back(base::read_tree(pack.root / folder));
}

}  // namespace judge::course
