#include "judge/course/download/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/archive.hpp"
#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/unicode.hpp"
#include "judge/base/words.hpp"
#include "judge/course/download/download_attempts.hpp"
#include "judge/course/download/enrolment.hpp"
#include "judge/course/download/names.hpp"
#include "judge/course/similarity/cohort.hpp"

namespace judge::course {
namespace {

// Pairs that are less alike are on the page, but not in the summary.
constexpr double kWorthMentioning = 0.8;
// Any of a student's last few attempts may be the one that counts.
constexpr std::size_t kAttemptsCompared = 3;

// Finds a work by its path, its entry's name, or that name without the extension.
Work& work_named(std::vector<Work>& works, std::string_view name) {
  const auto is_name = [wanted = base::composed(name)](const std::string& text) {
    return base::composed(text) == wanted;
  };
  std::vector<std::string> names;
  for (Work& work : works) {
    names.push_back(fs::path(work.id).filename());
    if (is_name(work.id) || is_name(names.back())) return work;
  }
  const auto has_stem = [&](const Work& work) { return is_name(fs::path(work.id).stem()); };
  if (std::ranges::count_if(works, has_stem) == 1) return *std::ranges::find_if(works, has_stem);
  throw base::UserError(
      fmt::format("--partners: {} is not the name of one submission.{}{}", base::quote(name),
                  base::suggestion(name, names),
                  base::is_ascii(name) ? "" : " If the names are not UTF-8, see --encoding."));
}

void set_partners(std::vector<Work>& works, const std::string& team) {
  std::set<std::string> ids;
  for (const std::string_view name : base::split(team, ','))
    ids.insert(work_named(works, base::trim(name)).id);
  if (ids.size() < 2)
    throw base::UserError("--partners needs two or more names with commas between, not " + base::quote(team));
  for (Work& work : works) {
    if (ids.contains(work.id)) work.partners.insert(ids.begin(), ids.end());
  }
}

// Works are labelled with their students, after `prefix`.
void add_students(Cohort& cohort, const std::vector<Sender>& students, const std::string& prefix,
                  ClassToCompare wanted, const model::Languages& languages) {
  std::map<std::string, std::string> labels;
  for (const Sender& student : students)
    labels[wanted.students.emplace_back(student.person.id)] = prefix + label_of(student.person);
  wanted.label = [&](const Attempt& attempt) { return labels.at(attempt.student); };
  wanted.attempts = kAttemptsCompared;
  wanted.names_other_files = false;
  DownloadAttempts source(students);
  add_class(cohort, wanted, source, languages);
}

// A lone source file is a class of one.
Download read_entries(const fs::path& path, const base::NamedEncoding& encoding,
                      const model::Languages& languages) {
  if (fs::is_directory(path) || base::is_archive(base::read_user_file(path, 512)))
    return read_download(path, {}, {.layout = "folder", .encoding = encoding}, languages);
  return {.senders = {{.person = {.id = path}, .uploads = {{.parts = {{path, path.filename()}}}}}}};
}

// Works are labelled with the paths of their entries. A student with student01.py and student01.pdf is
// labelled with the program's path.
void add_entries(Cohort& cohort, const fs::path& path, bool earlier, const base::NamedEncoding& encoding,
                 const model::Languages& languages) {
  Download download = read_entries(path, encoding, languages);
  const auto shown = [&](const fs::path& entry) {
    return entry == path
               ? path
               : path / entry.lexically_relative(download.unpacked ? download.unpacked->path() : path);
  };
  const auto is_program = [&](const Part& part) {
    return fs::is_directory(part.path) || has_archive_extension(part.name) ||
           !languages.present_in({{part.name, ""}}).empty();
  };
  std::map<fs::path, Sender> by_entry;
  for (Sender& sender : download.senders) {
    const std::vector<Part>& parts = sender.uploads.at(0).parts;
    const Part main = std::ranges::max(parts, {}, is_program);
    sender.person.id = shown(main.path);
    if (!model::is_litter(main.name + (fs::is_directory(main.path) ? "/ " : "")))
      by_entry.emplace(main.path, std::move(sender));
  }
  std::vector<Sender> students;
  ClassToCompare wanted{.label = &Attempt::student, .earlier = earlier};
  for (auto& [entry, sender] : by_entry)
    wanted.students.push_back(students.emplace_back(std::move(sender)).person.id);
  for (const Skipped& skipped : download.skipped) {
    if (!model::is_litter(skipped.file + "/ ") && !model::is_litter(skipped.file))
      cohort.unread.push_back({shown(download.root / skipped.file), "", skipped.reason});
  }
  DownloadAttempts source(students);
  add_class(cohort, wanted, source, languages);
}

void add_starter_paths(Cohort& cohort, const Words& paths) {
  for (const std::string& path : paths) cohort.starters.push_back(model::read_submission(path).files);
}

}  // namespace

Cohort read_cohort(const fs::path& path, const Words& partners, const References& references,
                   const base::NamedEncoding& encoding, const model::Languages& languages) {
  Cohort cohort;
  add_entries(cohort, path, false, encoding, languages);
  if (cohort.works.empty() && cohort.unread.empty())
    throw base::UserError(path.string() + " holds no submission");
  for (const std::string& team : partners) set_partners(cohort.works, team);
  for (const std::string& year : references.earlier) add_entries(cohort, year, true, encoding, languages);
  std::set<fs::path> seen;
  for (const Work& work : cohort.works) {
    if (!seen.insert(fs::weakly_canonical(work.id)).second && work.earlier)
      throw base::UserError(work.id + " is given twice");
  }
  add_starter_paths(cohort, references.starters);
  return cohort;
}

Cohort read_references(const Plan& plan, const References& references, const base::NamedEncoding& encoding,
                       const model::Languages& languages) {
  Cohort cohort;
  for (const Task& task : plan.tasks) add_starters(cohort, task.pack);
  add_starter_paths(cohort, references.starters);
  for (const std::string& path : references.earlier) {
    Download year = read_download(path, {}, {.encoding = encoding}, languages);
    require_submissions(year, path);
    add_students(cohort, enrol(std::move(year.senders), {}, {}), path + ": ", {.earlier = true}, languages);
  }
  cohort.unread.clear();  // an earlier year's broken submission is of no interest now
  return cohort;
}

SimilarityReport compare_class(Plan& plan, Cohort& cohort, const model::Languages& languages) {
  ClassToCompare wanted;
  for (const Task& task : plan.tasks) wanted.assignments.push_back(task.assignment);
  add_students(cohort, plan.students, "", wanted, languages);
  SimilarityReport report = find_similar(cohort, languages, 0);
  plan.sheet.has_similarity_page = true;
  for (const SimilarPair& pair : report.pairs) {
    if (pair.similarity >= kWorthMentioning) plan.sheet.leads.push_back({pair.a, pair.b, pair.similarity});
  }
  return report;
}

}  // namespace judge::course
