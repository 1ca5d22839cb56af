#include "judge/course/download/leads.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.hpp"
#include "judge/course/download/upload.hpp"
#include "judge/report/similarity.hpp"

namespace judge {
namespace {

// Pairs that are less alike are on the page, but not in the summary.
constexpr double kWorthMentioning = 0.8;
constexpr std::size_t kAttemptsCompared = 3;
constexpr std::size_t kLargestUnknownFile = 64 << 10;

// Without a file in a known language, small files may still be a program under another name.
Files source_text_in(Files files, const Languages& languages) {
  Files kept;
  for (const Language* language : languages.present_in(files)) {
    for (const std::string& name : source_text_of(files, *language)) kept.insert(files.extract(name));
  }
  if (!kept.empty()) return kept;
  std::erase_if(files, [](const auto& file) { return file.second.size() > kLargestUnknownFile; });
  return files;
}

// The sender's last few attempts, since any of them may be the one that counts.
std::vector<similarity::Work> works_of(const Sender& sender, const std::string& label,
                                       const Languages& languages, std::vector<similarity::Skipped>& unread) {
  std::vector<Upload> uploads = sender.uploads;
  std::ranges::stable_sort(uploads, {},
                           [](const Upload& one) { return std::pair(one.attempt.time, one.attempt.number); });
  std::vector<similarity::Work> works;
  for (std::size_t n = uploads.size(); n > 0 && works.size() < kAttemptsCompared; --n) {
    const std::string id = n == uploads.size() ? label : fmt::format("{}, attempt {}", label, n);
    try {
      Files files = source_text_in(load_upload(uploads[n - 1]).files, languages);
      if (std::ranges::count(works, files, &similarity::Work::files) == 0)
        works.push_back({id, std::move(files)});
    } catch (const std::runtime_error& error) {
      unread.push_back({id, "", error.what()});
    }
  }
  return works;
}

}  // namespace

similarity::Cohort read_precedents(const Plan& plan, const std::vector<std::string>& starters,
                                   const std::vector<std::string>& earlier, const Languages& languages) {
  similarity::Cohort cohort;
  for (const Task& task : plan.tasks) {
    for (const char* folder : {"attachments", "include"})
      cohort.starters.push_back(read_tree(task.pack.root / folder));
  }
  for (const std::string& path : starters) cohort.starters.push_back(read_submission(path).files);
  std::vector<similarity::Skipped> unread;
  for (const std::string& path : earlier) {
    const Download year = read_download(path, {}, {}, languages);
    for (const Sender& sender : year.senders) {
      for (similarity::Work& work :
           works_of(sender, path + ": " + label_of(sender.person), languages, unread)) {
        work.earlier = true;
        cohort.works.push_back(std::move(work));
      }
    }
  }
  return cohort;
}

void find_leads(Plan& plan, similarity::Cohort cohort, const Languages& languages, const fs::path& work) {
  std::vector<similarity::Skipped> unread;
  std::map<std::string, std::vector<similarity::Work>> by_student;
  for (const Sender& student : plan.students) {
    by_student[student.person.id] = works_of(student, label_of(student.person), languages, unread);
  }
  for (auto& [id, works] : by_student) {
    std::set<std::string> own;
    for (const Task& task : plan.tasks) {
      for (const std::string& member : team_of(task.assignment, id)) {
        for (const similarity::Work& one : by_student.at(member)) own.insert(one.id);
      }
    }
    for (similarity::Work& one : works) one.partners = own;
  }
  for (auto& [id, works] : by_student) std::ranges::move(works, std::back_inserter(cohort.works));
  similarity::Report report = similarity::find_similar(cohort, languages, 0);
  report.skipped.insert(report.skipped.begin(), unread.begin(), unread.end());
  write_file(work / kSimilarityPage, to_html(report, cohort));
  plan.sheet.has_similarity_page = true;
  for (const similarity::Pair& pair : report.pairs) {
    if (pair.similarity >= kWorthMentioning) plan.sheet.leads.push_back({pair.a, pair.b, pair.similarity});
  }
}

}  // namespace judge
