#include "judge/model/pack/shown_samples.hpp"

#include <map>

#include "judge/base/encoding.hpp"
#include "judge/base/files.hpp"
#include "judge/model/pack/names.hpp"

namespace judge::model {
namespace {

constexpr std::size_t kShownSampleBytes = 16 << 10;

// The first of the files that exists.
std::optional<std::string> shown_text(const std::vector<fs::path>& files) {
  for (const fs::path& file : files) {
    if (!fs::is_regular_file(file)) continue;
    const char* rest = fs::file_size(file) > kShownSampleBytes ? "\n[the rest is not shown]\n" : "";
    return base::clean_text(base::read_file(file, kShownSampleBytes)) + rest;
  }
  return std::nullopt;
}

}  // namespace

std::vector<ShownSample> shown_samples(const Pack& pack) {
  std::map<std::string, TestCase> tests;
  for (const fs::path& file : pack_entries(pack.root / "data/sample")) {
    const std::string name = file.filename();
    for (const std::string_view ending : {".interaction", ".in.statement", ".ans.statement"}) {
      if (name.ends_with(ending)) tests["sample/" + name.substr(0, name.size() - ending.size())];
    }
  }
  for (const TestCase& test : pack.tests) {
    if (test.is_sample() && !test.secret && !test.is_static && !test.suite_case &&
        !is_interactive(pack.checking))
      tests[test.name] = test;
  }
  std::vector<ShownSample> samples;
  for (const auto& [name, test] : tests) {
    const std::string stem = pack.root / "data" / name;
    ShownSample& sample =
        samples.emplace_back(ShownSample{.name = name, .interaction = shown_text({stem + ".interaction"})});
    if (sample.interaction) continue;
    sample.input = shown_text({stem + ".in.statement", test.input}).value_or("");
    sample.answer = shown_text({stem + ".ans.statement", stem + ".out", test.answer}).value_or("");
  }
  return samples;
}

}  // namespace judge::model
