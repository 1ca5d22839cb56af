#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "judge/cli/commands.hpp"
#include "judge/cli/encoding_option.hpp"
#include "judge/cli/output_guard.hpp"
#include "judge/course/download/comparison.hpp"
#include "judge/report/similarity.hpp"

namespace judge::cli {
namespace {

struct SimilarRequest {
  std::string path;
  course::References references;
  std::vector<std::string> partners;
  std::uint64_t top = course::kUsualMostPairs;
  std::string encoding;
  std::string html;
  bool json = false;
};

int report_similar(const SimilarRequest& request) {
  guard_output_file("--html", request.html, with_references({request.path}, request.references));
  const model::Languages languages;
  const course::Cohort cohort = course::read_cohort(request.path, request.partners, request.references,
                                                    base::NamedEncoding(request.encoding), languages);
  const course::SimilarityReport found = course::find_similar(cohort, languages, request.top);
  if (!request.html.empty()) base::write_file(request.html, report::to_html(found, cohort));
  fmt::print("{}", request.json ? base::to_json_text(report::to_json(found)) + '\n' : report::to_text(found));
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
                  {"--starter", "PATH", "Code that everyone was given; may be repeated",
                   &request->references.starters},
                  {"--earlier", "PATH", "An earlier year's class; may be repeated",
                   &request->references.earlier},
                  {"--partners", "A,B", "Entries that may share code; may be repeated", &request->partners},
                  encoding_option(request->encoding),
                  {"--html", "FILE", "Write a page that shows the pairs side by side", &request->html},
                  {"--json", "", "Print the pairs as JSON, best first", &request->json},
                  {"--top", "N", "How many pairs the JSON holds besides the leads (default: 10000)",
                   &request->top}},
      .action = [request] { return report_similar(*request); }};
}

}  // namespace judge::cli
