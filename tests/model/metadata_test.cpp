// What load_pack makes of problem.yaml and judge.json.
#include "judge/model/error.hpp"
#include "judge/model/pack/tolerance.hpp"
#include "tests/model/fixtures.hpp"

namespace judge::model {
namespace {

using namespace fixtures;
using testing::ElementsAre;
using testing::HasSubstr;

Pack pack_stating(const std::string& yaml, Files files = {}) {
  files["problem.yaml"] = yaml;
  return pack_of(files);
}

const Files kValidator{{"output_validator/check.py", ""}};
const Files kTwoValidators{{"output_validators/a.py", ""}, {"output_validators/b/b.cpp", ""}};
const Files kRiverOracle{{"judge.json", R"({"oracle": "river"})"}};

TEST(Metadata, TheVersionGivesTheFormat) {
  EXPECT_EQ(pack_stating("").format, Format::legacy);
  for (const auto& [version, format] : {std::pair{"legacy", Format::legacy},
                                        {"legacy-icpc", Format::legacy},
                                        {"2023-07-draft", Format::draft},
                                        {"2025-09", Format::v2025_09}}) {
    EXPECT_EQ(pack_stating(std::string("problem_format_version: ") + version).format, format) << version;
  }
}

TEST(Metadata, EachKindOfChecking) {
  struct Row {
    std::string yaml;
    Files files;
    Checking kind;
    Words programs;
  };
  for (const Row& row : std::vector<Row>{
           {"", {}, DefaultComparison{}, {}},
           {"", kTwoValidators, DefaultComparison{}, {}},
           {"validation: custom", kTwoValidators, OutputValidators{}, {"a.py", "b"}},
           {"validation: custom interactive", {{"output_validators/a.py", ""}}, Interactor{}, {"a.py"}},
           {kModern, {}, DefaultComparison{}, {}},
           {kModern, kValidator, OutputValidators{}, {"output_validator"}},
           {kModern + "type: multi-pass", kValidator, OutputValidators{}, {"output_validator"}},
           {kModern + "type: [scoring, interactive]", kValidator, Interactor{}, {"output_validator"}},
           {kModern + "type: interactive", kRiverOracle, BuiltInOracle{}, {}}}) {
    SCOPED_TRACE(row.yaml);
    const Checking checking = pack_stating(row.yaml, row.files).checking;
    Words programs;
    for (const fs::path& path : programs_of(checking)) programs.push_back(path.filename());
    EXPECT_EQ(checking.index(), row.kind.index());
    EXPECT_EQ(programs, row.programs);
    EXPECT_EQ(is_interactive(checking), row.yaml.find("interactive") != std::string::npos);
    EXPECT_EQ(oracle_of(checking), row.files == kRiverOracle ? oracles::find_oracle("river") : nullptr);
  }
}

TEST(Metadata, AnUnusedValidatorIsAWarning) {
  EXPECT_THAT(pack_stating("", kTwoValidators).warnings, ElementsAre(HasSubstr("validation: custom")));
}

TEST(Metadata, EachKindOfScoring) {
  using enum Scoring::Rules;
  using enum Scoring::Points;
  const std::string draft = "problem_format_version: 2023-07-draft\ntype: scoring";
  for (const auto& [yaml, files, expected] : std::vector<std::tuple<std::string, Files, Scoring>>{
           {"", {}, {legacy, pass_fail}},
           {"type: scoring", {}, {legacy, by_test}},
           {"type: scoring\ngrading: {objective: min}", {}, {legacy, by_test, true}},
           {"type: scoring\nvalidation: custom score", kValidator, {legacy, by_validator}},
           {kModern, {}, {v2025_09, pass_fail}},
           {kModernScoring, {}, {v2025_09, by_test}},
           {draft, {}, {v2025_09, by_test}},
           {draft, {{"data/secret/testdata.yaml", "accept_score: 5"}}, {legacy, by_test}}}) {
    const Scoring scoring = pack_stating(yaml, files).scoring;
    EXPECT_EQ(scoring.rules, expected.rules) << yaml;
    EXPECT_EQ(scoring.points, expected.points) << yaml;
    EXPECT_EQ(scoring.lower_is_better, expected.lower_is_better) << yaml;
  }
}

TEST(Metadata, LimitsAreInTheFormatsUnits) {
  const PackLimits limits =
      pack_stating(kModern +
                       "type: multi-pass\nlimits: {time_limit: 1.5, time_resolution: 0.5, memory: 256, "
                       "output: 3, code: 64, compilation_time: 7, compilation_memory: 512, "
                       "validation_time: 9, validation_memory: 128, validation_output: 2, "
                       "validation_passes: 4, time_multipliers: {ac_to_time_limit: 3, time_limit_to_tle: 6}}",
                   kValidator)
          .limits;
  EXPECT_THAT((std::vector{limits.time.value_or(Seconds()).count(), limits.time_resolution.count(),
                           limits.compile_time.count(), limits.validation_time.count()}),
              ElementsAre(1.5, 0.5, 7, 9));
  EXPECT_THAT((std::vector{limits.memory, limits.output, limits.dialogue, limits.compile_memory,
                           limits.validation_memory, limits.validation_output}),
              ElementsAre(256 << 20, 3 << 20, 3 << 20, 512 << 20, 128 << 20, 2 << 20));
  EXPECT_EQ(limits.code, 64 << 10);
  EXPECT_EQ(limits.passes, 4);
  EXPECT_EQ(limits.time_multiplier, 3);
  EXPECT_EQ(limits.tle_margin, 6);
}

TEST(Metadata, LimitsThatAreNotStated) {
  const PackLimits legacy = pack_stating("").limits;
  const PackLimits modern = pack_stating(kModern).limits;
  EXPECT_EQ(std::pair(legacy.time_multiplier, legacy.tle_margin), std::pair(5.0, 2.0));
  EXPECT_EQ(std::pair(modern.time_multiplier, modern.tle_margin), std::pair(2.0, 1.5));
  EXPECT_FALSE(modern.time);
  EXPECT_FALSE(modern.code);
  EXPECT_EQ(modern.output, 8 << 20);
  EXPECT_EQ(modern.dialogue, 1 << 30);
}

TEST(Metadata, TheTimeLimitComesFromTheFirstPlaceThatHasOne) {
  Files files{{"domjudge-problem.ini", "name = Sum\ntimelimit = '3'\n"}};
  EXPECT_EQ(pack_stating("", files).limits.time, Seconds(3));
  files[".timelimit"] = "2.5\r\n";
  EXPECT_EQ(pack_stating("", files).limits.time, Seconds(2.5));
  EXPECT_EQ(pack_stating("limits: {time_limit: 1}", files).limits.time, Seconds(1));
}

TEST(Metadata, TitleLanguagesAndConstants) {
  const Pack pack =
      pack_stating(kModern + "name: {de: Summe, en: A sum}\nlanguages: [c, java]\nconstants: {most: 10}");
  EXPECT_EQ(pack.name, "sum");
  EXPECT_EQ(pack.title, "A sum");
  EXPECT_THAT(pack.languages, ElementsAre("c", "java"));
  EXPECT_EQ(with_constants(pack, "{{most}} {{most.value}} {{other}}"), "10 10 {{other}}");
  EXPECT_EQ(pack_stating(kModern + "languages: all").languages, Words());
}

TEST(Metadata, AnErrorNamesTheFileTheLineAndTheFix) {
  for (const auto& [yaml, files, place, fix] :
       std::vector<std::tuple<std::string, Files, std::string, std::string>>{
           {"name: A\nlimit: 1", {}, "problem.yaml:2:", "Did you mean limits?"},
           {"limits:\n  output: 1\n  memroy: 9", {}, "problem.yaml:3:", "Did you mean memory?"},
           {"limits:\n  memory: 1GB", {}, "problem.yaml:2:", "must be a number"},
           {"limits:\n  time_limit: 0", {}, "problem.yaml:2:", "above 0"},
           {"problem_format_version: 2031", {}, "problem.yaml:1:", "2025-09"},
           {kModern + "type: submit-answer", {}, "problem.yaml:2:", "submit-answer"},
           {kModern + "type: [pass-fail, scoring]", {}, "problem.yaml:2:", "remove one"},
           {kModern + "type: interactive", {}, "problem.yaml:2:", "output_validator/"},
           {"validation: custom interactive", kTwoValidators, "problem.yaml:1:", "only one"},
           {kModern + "type: scoring", kRiverOracle, "problem.yaml:2:", "must be interactive"},
           {"\nvalidator_flags: case_sensitiv", {}, "problem.yaml:2:", "Did you mean case_sensitive?"},
           {"", {{"domjudge-problem.ini", "a=b\ntimelimit=x"}}, "domjudge-problem.ini:2:", "a number"},
           {"", {{"graders/a.py", ""}, {"graders/b.py", ""}}, "graders:", "more than one grader"},
           {"", {{"judge.json", "{\n\"claims\" 1}"}}, "judge.json:2:", ""},
           {"", {{"judge.json", R"({"oracle": "mose"})"}}, "judge.json", "Did you mean mouse?"},
           {"", {{"judge.json", R"({"repeat": ["secret/9"]})"}}, "judge.json", "secret/9"},
           {"", {{"judge.json", R"({"drivers": {"c": {}}})"}}, "judge.json", "include/c"}}) {
    EXPECT_THAT(refusal<PackError>(std::bind_front(pack_stating, yaml, files)),
                testing::AllOf(HasSubstr("sum/" + place), HasSubstr(fix)));
  }
}

TEST(Tolerance, EachFlagSetsItsOwnField) {
  const auto fields = [](const Tolerance& one) {
    return std::tuple(one.case_sensitive, one.space_sensitive, one.absolute, one.relative);
  };
  for (const auto& [flags, expected] : std::vector<std::pair<Words, Tolerance>>{
           {{}, {}},
           {{"case_sensitive"}, {.case_sensitive = true}},
           {{"space_change_sensitive"}, {.space_sensitive = true}},
           {{"float_tolerance", "1e-6"}, {.absolute = 1e-6, .relative = 1e-6}},
           {{"float_absolute_tolerance", "0"}, {.absolute = 0}},
           {{"float_relative_tolerance", "2", "float_absolute_tolerance", "3"},
            {.absolute = 3, .relative = 2}}}) {
    EXPECT_EQ(fields(parse_tolerance(flags, true)), fields(expected)) << testing::PrintToString(flags);
  }
}

TEST(Tolerance, MistakesAreRefused) {
  for (const Words& flags : std::vector<Words>{
           {"exact"}, {"float_tolerance"}, {"float_tolerance", "small"}, {"float_tolerance", "-1"}}) {
    EXPECT_THROW(parse_tolerance(flags, false), PackError) << flags.back();
  }
}

TEST(Tolerance, OnlyTheLegacyFormatMaySetOneTwice) {
  const Words twice{"float_tolerance", "1", "float_absolute_tolerance", "2"};
  EXPECT_THROW(parse_tolerance(twice, true), PackError);
  EXPECT_EQ(parse_tolerance(twice, false).absolute, 2);
  EXPECT_TRUE(parse_tolerance({}, true).decimal_only);
  EXPECT_FALSE(parse_tolerance({}, false).decimal_only);
}

}  // namespace
}  // namespace judge::model
