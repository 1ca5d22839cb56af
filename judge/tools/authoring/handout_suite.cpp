#include "judge/tools/authoring/handout_suite.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/encoding.hpp"
#include "judge/base/error.hpp"
#include "judge/base/words.hpp"
#include "judge/engine/examples.hpp"
#include "judge/model/suite/samples_alone.hpp"

namespace judge::tools {
namespace {

std::vector<model::SuiteCase> samples_of(const model::Pack& pack) {
  std::vector<model::SuiteCase> samples;
  for (const model::TestCase& test : pack.tests) {
    if (test.is_sample()) samples.push_back(model::suite_of(pack.checking)->cases[*test.suite_case]);
  }
  return samples;
}

}  // namespace

void add_handout_suite(const model::Pack& pack, Export& handout) {
  const model::UnitSuite& suite = *model::suite_of(pack.checking);
  const std::vector<model::SuiteCase> samples = samples_of(pack);
  if (samples.empty()) return;
  if (suite.cases_are_stale) throw base::UserError(pack.data_warnings[0]);
  std::vector<model::SuiteCase> others = suite.cases;
  std::erase_if(others, [&](const model::SuiteCase& one) { return std::ranges::count(samples, one) > 0; });

  // Any source may hold cases that are skipped, or that another file's class inherits.
  const model::Languages languages;
  const model::Language& language = languages.named(suite.framework->languages[0]);
  Files all = suite.whole->files;
  Words cut;
  for (const std::string& name : model::source_text_of(all, language)) {
    const std::string leaf = fs::path(name).filename();
    if (leaf == suite.framework->own_header || leaf == suite.framework->own_source) continue;
    const std::string text = base::clean_text(all[name]);
    // Two files may have cases of one name, so where a file has cases, only its own count.
    const auto in_file = [&](std::vector<model::SuiteCase> cases) {
      if (std::ranges::count(suite.cases, name, &model::SuiteCase::file) > 0)
        std::erase_if(cases, [&](const model::SuiteCase& one) { return one.file != name; });
      return cases;
    };
    if (std::ranges::count(others, name, &model::SuiteCase::file) == 0 &&
        !model::holds_other_cases(text, language.syntax, in_file(samples), in_file(others)))
      continue;
    all[name] = model::samples_alone(text, language.syntax, in_file(samples), in_file(others));
    cut.push_back(name);
  }
  Words wanted = suite.sample_files;
  std::ranges::transform(samples, std::back_inserter(wanted), &model::SuiteCase::file);
  const Files files = model::files_needed_by(wanted, all, {});
  Words names;
  for (const auto& [name, text] : files) {
    handout.draft.put(fs::path(model::kSuiteFolder) / name, text);
    names.push_back(name + (std::ranges::count(cut, name) > 0 ? " (without its other cases)" : ""));
  }
  handout.draft.put(model::kCasesFile, model::cases_file_text(samples, suite.operators, files));
  handout.notes.push_back("Of the suite it holds: " + base::join(names, ", ") +
                          ". See that they give away no secret.");
}

void check_handout_suite(engine::Engine& engine, const model::Pack& pack, const Export& handout) {
  if (samples_of(pack).empty()) return;
  const base::TempDir stage;
  handout.draft.write_to(stage.path() / pack.name);
  const model::Pack copy = model::load_pack(stage.path() / pack.name);
  for (const model::Example& example : model::read_examples(pack)) {
    if (!example.name.starts_with("accepted/")) continue;
    const model::Result result = engine.judge(copy, engine::read_example(pack, example));
    if (result.verdict == model::Verdict::AC) return;
    if (result.verdict == model::Verdict::JE) throw base::HostError(result.message);
    throw base::UserError(
        fmt::format("{} fails the samples once they are parted from the other cases. Put the samples in a "
                    "file of their own, or "
                    "name what they need in \"sample_files\". It fails so: {}",
                    example.name, result.message));
  }
}

}  // namespace judge::tools
