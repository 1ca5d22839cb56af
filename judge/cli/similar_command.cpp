#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/cli/commands.hpp"
#include "judge/course/similarity/folder.hpp"
#include "judge/model/submission/submission.hpp"
#include "judge/report/similarity.hpp"

namespace judge {
namespace {

struct SimilarRequest {
  std::string path;
  std::vector<std::string> starters;
  std::vector<std::string> earlier;
  std::vector<std::string> partners;
  std::uint64_t top = similarity::kUsualMostPairs;
  std::string html;
  bool json = false;
};

// By its path, its entry's name, or that name without the extension.
similarity::Work& work_named(std::vector<similarity::Work>& works, std::string_view name) {
  std::vector<std::string> names;
  for (similarity::Work& work : works) {
    names.push_back(fs::path(work.id).filename());
    if (work.id == name || names.back() == name) return work;
  }
  const auto has_stem = [&](const similarity::Work& work) { return fs::path(work.id).stem() == name; };
  if (std::ranges::count_if(works, has_stem) == 1) return *std::ranges::find_if(works, has_stem);
  throw UserError(fmt::format("--partners: {} is not the name of one submission.{}", quote(name),
                              suggestion(name, names)));
}

void introduce_partners(std::vector<similarity::Work>& works, const std::string& team) {
  std::set<std::string> ids;
  for (const std::string_view name : split(team, ',')) ids.insert(work_named(works, trim(name)).id);
  if (ids.size() < 2)
    throw UserError("--partners needs two or more names with commas between, not " + quote(team));
  for (similarity::Work& work : works) {
    if (ids.contains(work.id)) work.partners.insert(ids.begin(), ids.end());
  }
}

similarity::Cohort read_cohort(const SimilarRequest& request, std::vector<similarity::Skipped>& unread) {
  similarity::Cohort cohort{similarity::read_works(request.path, unread)};
  if (cohort.works.empty() && unread.empty()) throw UserError(request.path + " holds no submission");
  for (const std::string& team : request.partners) introduce_partners(cohort.works, team);
  std::set<fs::path> seen;
  for (const similarity::Work& work : cohort.works) seen.insert(fs::weakly_canonical(work.id));
  for (const std::string& year : request.earlier) {
    for (similarity::Work& work : similarity::read_works(year, unread)) {
      if (!seen.insert(fs::weakly_canonical(work.id)).second) throw UserError(work.id + " is given twice");
      work.earlier = true;
      cohort.works.push_back(std::move(work));
    }
  }
  for (const std::string& starter : request.starters)
    cohort.starters.push_back(read_submission(starter).files);
  return cohort;
}

int report_similar(const SimilarRequest& request) {
  std::vector<similarity::Skipped> unread;
  const similarity::Cohort cohort = read_cohort(request, unread);
  similarity::Report report = similarity::find_similar(cohort, Languages(), request.top);
  report.skipped.insert(report.skipped.begin(), unread.begin(), unread.end());
  if (!request.html.empty()) write_file(request.html, to_html(report, cohort));
  fmt::print("{}", request.json ? to_json_text(to_json(report)) + '\n' : to_text(report));
  return 0;
}

}  // namespace

Command similar_command() {
  const auto request = std::make_shared<SimilarRequest>();
  return {
      .name = "similar",
      .summary = "Find submissions that share code, as leads for a person to look into",
      .footer = "Example: judge similar class --starter handout --earlier last-year --html similar.html",
      .options = {{"PATH", "", "A folder or archive with one entry for each student", &request->path, true},
                  {"--starter", "PATH", "Code that everyone was given; may be repeated", &request->starters},
                  {"--earlier", "PATH", "An earlier year's class; may be repeated", &request->earlier},
                  {"--partners", "A,B", "Entries that may share code; may be repeated", &request->partners},
                  {"--html", "FILE", "Write a page that shows the pairs side by side", &request->html},
                  {"--json", "", "Print the pairs as JSON, best first", &request->json},
                  {"--top", "N", "How many pairs the JSON holds besides the leads (default: 10000)",
                   &request->top}},
      .action = [request] { return report_similar(*request); }};
}

}  // namespace judge
