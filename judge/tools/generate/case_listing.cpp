#include "judge/tools/generate/case_listing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/words.hpp"
#include "judge/engine/examples.hpp"
#include "judge/model/error.hpp"

namespace judge::tools {
namespace {

constexpr Seconds kListingLimit(20);  // for each case
constexpr std::size_t kFailuresInFull = 3;

engine::SuiteResults run_solution(engine::Engine& engine, const model::Pack& pack) {
  const std::vector<model::Example> examples = model::read_examples(pack);
  const auto solution = std::ranges::find_if(
      examples, [](const model::Example& one) { return one.name.starts_with("accepted/"); });
  if (solution == examples.end())
    throw model::PackError((pack.submissions / "accepted").string() +
                           ": there is no solution to find the suite's cases with");
  try {
    return engine.find_cases(pack, engine::read_example(pack, *solution),
                             std::max(kListingLimit, pack.limits.time.value_or(Seconds())));
  } catch (const engine::CompileError& error) {
    throw model::PackError(fmt::format("the solution cannot be built with the suite. {}\n{}", error.message,
                                       base::trim(error.output)));
  } catch (const model::SubmissionError& error) {
    throw model::PackError(fmt::format("the solution is no program: {}", error.what()));
  }
}

// A Java class gives only the end of its file's path.
std::string file_in(const Files& files, const std::string& reported) {
  std::string name = fs::path(reported).lexically_normal();
  const auto found =
      std::ranges::find_if(files, [&](const auto& file) { return ("/" + file.first).ends_with("/" + name); });
  if (files.contains(name)) return name;
  if (found != files.end()) return found->first;
  const std::string declaration = "class " + fs::path(name).stem().string();
  const auto holder = std::ranges::find_if(
      files, [&](const auto& file) { return file.second.find(declaration) != std::string::npos; });
  return holder != files.end() ? holder->first : "";
}

std::string indented(const std::string& text) {
  return "    " + base::replace_all(std::string(base::trim(text)), "\n", "\n    ");
}

}  // namespace

std::string CaseListing::file_text(const model::Pack& pack) const {
  return model::cases_file_text(cases, operators, model::suite_of(pack.checking)->whole->files);
}

CaseListing list_cases(engine::Engine& engine, const model::Pack& pack) {
  const model::UnitSuite& suite = *model::suite_of(pack.checking);
  engine::SuiteResults results = run_solution(engine, pack);
  CaseListing listing{.operators = results.operators};
  for (auto& [which, result] : results.cases) {
    if (result.reason == model::JudgeReason::case_skipped) {
      listing.skipped.push_back(which.name);
      continue;
    }
    which.file = file_in(suite.whole->files, which.file);
    listing.cases.push_back(which);
    if (result.verdict != model::Verdict::TLE)
      listing.slowest =
          std::max(listing.slowest, Seconds(std::max(result.cpu_ms, result.wall_ms / 2) / 1000));
    if (result.verdict == model::Verdict::AC) continue;
    const bool in_full = listing.failures.size() < kFailuresInFull;
    const std::string printed =
        result.verdict == model::Verdict::RTE && !result.stderr_text.empty() ? "\n" + result.stderr_text : "";
    listing.failures.push_back(fmt::format("  {}: {}{}", which.name, model::verdict_code(result.verdict),
                                           in_full ? "\n" + indented(result.message + printed) : ""));
  }
  if (listing.cases.empty())
    throw model::PackError(fmt::format("{} finds no test case to run in the suite. {}", suite.framework->name,
                                       describe_skipped(listing)));
  return listing;
}

std::string describe_failures(const CaseListing& listing) {
  return fmt::format("the solution fails {} of {}:\n{}", listing.failures.size(),
                     base::counted(listing.cases.size(), "case"), base::join(listing.failures, "\n"));
}

std::string describe_skipped(const CaseListing& listing) {
  if (listing.skipped.empty()) return {};
  return fmt::format("The suite skips {} with the solution, which the pack leaves out: {}.",
                     base::counted(listing.skipped.size(), "case"), base::first_few(listing.skipped));
}

}  // namespace judge::tools
