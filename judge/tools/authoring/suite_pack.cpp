#include "judge/tools/authoring/suite_pack.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/base/error.hpp"
#include "judge/base/words.hpp"
#include "judge/model/error.hpp"
#include "judge/tools/authoring/scaffold.hpp"
#include "judge/tools/authoring/suite_sorting.hpp"
#include "judge/tools/generate/case_listing.hpp"

namespace judge::tools {
namespace {

constexpr double kLeastCaseLimit = 2;  // seconds
constexpr double kCaseLimitFactor = 5;

void put_all(Draft& draft, const std::string& folder, const Files& files) {
  for (const auto& [name, text] : files) draft.put(folder + "/" + name, text);
}

std::string names_of(const Files& files) {
  Words names;
  for (const auto& [name, text] : files) names.push_back(name);
  return base::first_few(names);
}

std::string suite_metadata(const std::string& name, const model::Language& language, double time_limit) {
  return fmt::format(
      "problem_format_version: 2025-09\nname: {}\nuuid: {}\ntype: scoring\nlanguages: [{}]\nlimits:\n"
      "  time_limit: {}  # seconds of processor time a case\n  memory: 512    # MiB\n",
      base::to_json_text(json::value(name)), random_uuid(), language.code, time_limit);
}

// With a key on each line, as the instructor will edit it.
std::string suite_settings(const SortedSuite& sorted, const SuiteRequest& request) {
  const auto add_list = [](Words& lines, const char* key, const Words& words) {
    if (!words.empty())
      lines.push_back(
          fmt::format("\"{}\": {}", key, base::to_json_text(json::array(words.begin(), words.end()))));
  };
  Words suite{fmt::format(R"("framework": "{}")", sorted.framework->id)};
  add_list(suite, "provides", sorted.provides);
  add_list(suite, "flags", request.flags);
  if (request.same_process) suite.emplace_back(R"("same_process": true)");
  if (request.include_disabled) suite.emplace_back(R"("include_disabled": true)");
  suite.emplace_back(R"("samples": [])");
  Words top{"\"suite\": {\n    " + base::join(suite, ",\n    ") + "\n  }"};
  Words libraries = request.libraries;
  std::ranges::copy_if(sorted.libraries, std::back_inserter(libraries),
                       [&](auto& one) { return std::ranges::count(request.libraries, one) == 0; });
  add_list(top, "claims", sorted.claims);
  add_list(top, "libraries", libraries);
  return "{\n  " + base::join(top, ",\n  ") + "\n}\n";
}

std::string advice_on_failures(const SortedSuite& sorted, const SuiteRequest& request) {
  const bool apart = sorted.framework->kind == model::Framework::Kind::python && !request.same_process;
  return fmt::format(
      "\nMend the solution or the suite in the pack, then run `judge generate` on it.{}",
      apart
          ? R"( If they pass outside the judge, the suite may need to run in the solution's process: add "same_process": true to "suite" in judge.json.)"
          : "");
}

}  // namespace

SuitePack write_suite_pack(const engine::EngineOptions& options, const SuiteRequest& request,
                           const fs::path& folder) {
  require_vacant(folder);
  engine::Engine engine(options);
  SortedSuite sorted = sort_suite(request.tests, request.solution, engine.languages());
  if (request.same_process && sorted.framework->kind != model::Framework::Kind::python)
    throw base::UserError("--same-process is for Python; this suite is always linked with the submission");
  if (!request.starter.empty()) sorted.starter = read_folder(request.starter);
  const std::string name = (fs::absolute(folder) / "").lexically_normal().parent_path().filename();
  const std::string& code = sorted.language->code;

  Draft draft;
  put_all(draft, model::kSuiteFolder, sorted.suite);
  put_all(draft, "submissions/accepted/solution", sorted.solution);
  put_all(draft, "include/" + code, sorted.supplied);
  put_all(draft, "attachments/templates/" + code, sorted.starter);
  draft.put("statement/problem.en.md", fmt::format("# {}\n\nYour code is checked by unit tests.\n", name));
  draft.put("judge.json", suite_settings(sorted, request));
  draft.put("problem.yaml", suite_metadata(name, *sorted.language, kLeastCaseLimit));

  const base::TempDir stage;
  const fs::path trial = stage.path() / name;
  draft.write_to(trial);
  CaseListing listing;
  try {
    const model::Pack pack = model::load_pack(trial, model::TestData::optional);
    listing = list_cases(engine, pack);
    draft.put(model::kCasesFile, listing.file_text(pack));
  } catch (const model::PackError& error) {
    throw model::PackError(base::replace_all(error.what(), (fs::canonical(trial) / "").string(), ""));
  }
  const double limit = std::max(kLeastCaseLimit, std::ceil(kCaseLimitFactor * listing.slowest.count()));
  draft.put("problem.yaml", suite_metadata(name, *sorted.language, limit));
  draft.write_to(folder);

  SuitePack made{{fmt::format(
      "Found {} for {}. All are secret, and they share 100 points. The time limit is {} s a case.",
      base::counted(listing.cases.size(), "case"), sorted.framework->name, limit)}};
  if (!listing.skipped.empty())
    made.lines.push_back(
        describe_skipped(listing) +
        (request.include_disabled ? "" : " To run disabled cases too, add --include-disabled."));
  if (!sorted.supplied.empty())
    made.lines.push_back(
        "The solution needs these files, so every submission gets them, and students can read them: " +
        names_of(sorted.supplied) + ".");
  if (!sorted.starter.empty())
    made.lines.push_back("Students start from these files, so see that they hold no solution: " +
                         names_of(sorted.starter) + ".");
  if (!listing.failures.empty())
    made.failures = describe_failures(listing) + advice_on_failures(sorted, request);
  return made;
}

}  // namespace judge::tools
