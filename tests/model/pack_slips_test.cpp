// What load_pack makes of an author's slips: it reads the pack if it can, and says what it did.
#include "judge/model/error.hpp"
#include "judge/model/pack/examples.hpp"
#include "judge/model/pack/yaml.hpp"
#include "tests/model/fixtures.hpp"

namespace judge::model {
namespace {

using namespace fixtures;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(PackSlips, ARepeatedKeyIsNamedInEveryKindOfFile) {
  const Pack pack = pack_of({{"problem.yaml", kModern + "limits:\n  memory: 32\n  memory: 48"},
                             {"data/secret/test_group.yaml", "args: [a]\n\nargs: [b]"},
                             {"data/secret/1.yaml", "hint: One.\nhint: Two."},
                             {"submissions/submissions.yaml", "accepted:\n  score: 1\n  score: 2"}});
  EXPECT_THAT(pack.score_warnings, ElementsAre(HasSubstr("problem.yaml:4: `memory` is repeated from line 3"),
                                               HasSubstr("data/secret/test_group.yaml:3: `args`"),
                                               HasSubstr("data/secret/1.yaml:2: `hint`")));
  EXPECT_EQ(pack.limits.memory, 48 << 20);
  EXPECT_THAT(example_warnings(pack, {}), ElementsAre(HasSubstr("submissions.yaml:3: `score`")));
}

TEST(PackSlips, AMapGivenTwiceIsReadAsOneUnlessThatIsFaulty) {
  const Pack merged = pack_of({{"problem.yaml", "limits: {output: 2, memory: 9}\nlimits: {memory: 70}"}});
  EXPECT_EQ(merged.limits.output, 2 << 20);
  EXPECT_EQ(merged.limits.memory, 70 << 20);
  const Pack later = pack_of({{"problem.yaml", "limits: {output: lots}\nlimits: {memory: 70}"}});
  EXPECT_EQ(later.limits.memory, 70 << 20);
  EXPECT_THAT(later.warnings, ElementsAre(HasSubstr("`limits` is repeated")));
}

TEST(PackSlips, AliasesAreBounded) {
  const auto refusal_of = [](const std::string& use, int times) {
    std::string text = "first: &long " + std::string(3000, 'w') + "\nrest:\n";
    for (int i = 0; i < times; ++i) text += use;
    return refusal<PackError>([&] { Yaml::parse(text, "a.yaml"); });
  };
  EXPECT_EQ(refusal_of("- *long\n", 100), "");
  EXPECT_THAT(refusal_of("- *long\n", 1000), AllOf(HasSubstr("a.yaml:"), HasSubstr("aliases")));
  EXPECT_THAT(refusal_of("- {*long : 1}\n", 1000), HasSubstr("aliases"));
}

TEST(PackSlips, YamlIsWrittenAsItWasRead) {
  const Yaml again = Yaml::parse(
      Yaml::parse("a: ['', 'null', 'x: y', '{{z}}', \"two\\nlines\"]  # remark\nb:\nc: {d: \u00e9}", "")
          .to_text(),
      "");
  EXPECT_THAT(again["a"].words(), ElementsAre("", "null", "x: y", "{{z}}", "two\nlines"));
  EXPECT_FALSE(again["b"]);
  EXPECT_EQ(again["c"]["d"].text(), "\u00e9");
}

TEST(PackSlips, ANewerKeyInALegacyPackIsIgnoredAndTheLikelyKeyNamed) {
  for (const auto& [file, yaml, likely] : std::vector<std::array<std::string, 3>>{
           {"problem.yaml", "limits:\n  time_multipliers: 3", "Did you mean time_multiplier?"},
           {"problem.yaml", "scoring: yes", "`type: scoring`"},
           {"problem.yaml", "version: 2025-09", "problem_format_version"},
           {"data/secret/testdata.yaml", "max_score: 5", "accept_score"},
           {"data/testdata.yaml", "scoring: custom", "Did you mean grading?"}}) {
    EXPECT_THAT(pack_of({{file, yaml}}).score_warnings,
                ElementsAre(AllOf(HasSubstr(file), HasSubstr(likely))));
  }
  EXPECT_THROW(pack_of({{"problem.yaml", kModern + "limits: {time_multipliers: 3}"}}), PackError);
}

TEST(PackSlips, ABuiltInOracleSaysThatItTakesNoArguments) {
  const Pack pack = pack_of({{"problem.yaml", kModern + "type: interactive"},
                             {"judge.json", R"({"oracle": "tiles"})"},
                             {"data/secret/test_group.yaml", "output_validator_args: [shortest]"}});
  EXPECT_THAT(pack.score_warnings,
              ElementsAre(HasSubstr("test_group.yaml:1: `output_validator_args` is ignored")));
}

TEST(PackSlips, ANameThatTheFormatDoesNotAllowIsIgnored) {
  const Pack pack = pack_of({{"problem.yaml", "validation: custom"},
                             {"output_validators/check.py", ""},
                             {"output_validators/check (old).py", ""},
                             {"submissions/accepted/a.py", ""},
                             {"submissions/accepted/a - Copy.py", ""}},
                            {"secret/a/1", "secret/a/1(2)", "secret/a/-1", "secret/a (old)/1"});
  EXPECT_THAT(tests_of(pack), ElementsAre("secret/a/1"));
  EXPECT_THAT(pack.score_warnings,
              ElementsAre(HasSubstr("data/secret/a (old) is ignored"), HasSubstr("-1.in is ignored"),
                          HasSubstr("1(2).in is ignored")));
  EXPECT_EQ(programs_of(pack.checking).size(), 1);
  EXPECT_THAT(pack.warnings, Contains(HasSubstr("check (old).py is ignored")));
  EXPECT_EQ(read_examples(pack).size(), 1);
  EXPECT_THAT(example_warnings(pack, {}), ElementsAre(HasSubstr("a - Copy.py is ignored")));
}

TEST(PackSlips, AFolderWithOnlySuchNamesIsRead) {
  const Pack pack = pack_of({}, {"sample/1", "secret/case 1", "secret/case 2"});
  EXPECT_EQ(pack.tests.size(), 3);
  EXPECT_THAT(pack.warnings, ElementsAre(HasSubstr("other judges ignore them")));
  EXPECT_THAT(pack.score_warnings, IsEmpty());
}

TEST(PackSlips, AnAnswerUnderAnotherNameIsPointedOut) {
  for (const auto& [test, other] : Files{
           {"7", "7.out"}, {"8", "8.ANS"}, {"9", "9.ans.txt"}, {"big", "big.a"}, {"input3", "output3.txt"}}) {
    const Files files{{"data/secret/" + test + ".in", ""}, {"data/secret/" + other, ""}};
    EXPECT_THAT(refusal<PackError>([&] { pack_of(files, {}); }),
                HasSubstr("if it is " + other + ", rename that to " + test + ".ans"));
  }
}

TEST(PackSlips, LegacyFlagsMayNameTheirValidator) {
  Files files{{"problem.yaml", "validation: custom\nvalidator_flags: all"},
              {"input_validators/bounds.py", ""},
              {"output_validators/check/main.py", ""},
              {"data/testdata.yaml",
               "input_validator_flags: {name: bounds, flags: n 5}\noutput_validator_flags: {name: check, "
               "flags: x y}"}};
  const Pack pack = pack_of(files);
  EXPECT_THAT(pack.tests[0].input_validator_arguments, ElementsAre(testing::Pair("bounds", Words{"n", "5"})));
  EXPECT_THAT(pack.tests[0].validator_arguments, ElementsAre("all", "x", "y"));
  EXPECT_THAT(pack.warnings, IsEmpty());
  files["data/testdata.yaml"] = "input_validator_flags: {name: bound, flags: n}";
  EXPECT_THAT(pack_of(files).warnings, ElementsAre(HasSubstr("Did you mean bounds?")));
  files["data/testdata.yaml"] = "output_validator_flags: {name: chek, flags: x}";
  EXPECT_THAT(refusal<PackError>([&] { pack_of(files); }), HasSubstr("Did you mean check?"));
}

TEST(PackSlips, ABadLinkIsThePacksFault) {
  const Pack pack = pack_of({});
  const fs::path outside = pack.root.parent_path() / "shared.h";
  base::write_file(outside, "");
  const auto with_link = [&](const char* name, const fs::path& target) {
    fs::create_directories((pack.root / name).parent_path());
    fs::create_symlink(target, pack.root / name);
    std::string said;
    const std::string error = refusal<PackError>([&] {
      for (const std::string& warning : load_pack(pack.root).warnings) said += "warning: " + warning;
    });
    fs::remove(pack.root / name);
    return said + error;
  };
  for (const char* name : {"include/c/api.h", "data/secret/group", "data/secret/testdata.yaml", "judge.json"})
    EXPECT_THAT(with_link(name, "absent"), AllOf(testing::StartsWith("/"), HasSubstr("leads nowhere")))
        << name;
  EXPECT_THAT(with_link("attachments/tool", "absent"), HasSubstr("warning: attachments/tool"));
  EXPECT_THAT(with_link("include/c/api.h", outside),
              HasSubstr("warning: include/c/api.h: this link leads outside"));
  EXPECT_EQ(with_link("include/c/.#api.h", "editor"), "");
}

}  // namespace
}  // namespace judge::model
