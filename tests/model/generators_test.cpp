#include <gmock/gmock.h>

#include "judge/model/error.hpp"
#include "judge/model/generators/rules.hpp"
#include "tests/model/fixtures.hpp"

namespace judge::model {
namespace {

GeneratorRules rules_in(const std::string& text, const std::string& variant = "") {
  return parse_generator_rules({}, Yaml::parse(text, "generators.yaml"), variant);
}

std::string secret_rules(const std::string& tests) { return "data: {secret: {data: " + tests + "}}"; }

Words generated_names(const std::string& text) {
  Words names;
  for (const CaseRule& rule : rules_in(text).cases) names.push_back(rule.name);
  return names;
}

TEST(GeneratorCommand, IsSplitAsByAShellAndWrittenBack) {
  const GeneratorCommand command =
      GeneratorCommand::parse(R"(g.py 'a b' "c\"d" e\ f --s={seed:3} {name}.in)");
  EXPECT_EQ(command.arguments_for(7), (Words{"a b", "c\"d", "e f", "--s=7", "testcase.in"}));
  EXPECT_EQ(GeneratorCommand::parse(command.text()), command);
  EXPECT_FALSE(GeneratorCommand::parse("g.py seed").uses_seed());
  for (const char* bad : {"", "g.py 'open"}) EXPECT_THROW(GeneratorCommand::parse(bad), PackError) << bad;
}

TEST(GeneratorRules, ListsAreNumberedThroughTheWholeFile) {
  EXPECT_EQ(
      generated_names("data: {secret: {data: [{g: {data: [{b: x}, {'': x}]}}]}, sample: {data: [{a: x}]}}"),
      (Words{"sample/1-a", "secret/1-g/2-b", "secret/1-g/3"}));
}

TEST(GeneratorRules, ACountIsANumberAListOrARange) {
  for (const auto& [count, names] :
       std::vector<std::pair<std::string, Words>>{{"2", {"secret/a-1", "secret/a-2"}},
                                                  {"[30, 4]", {"secret/a-30", "secret/a-4"}},
                                                  {"9..=10", {"secret/a-09", "secret/a-10"}}})
    EXPECT_EQ(generated_names(secret_rules("{a: {generate: x, count: " + count + "}}")), names);
}

// The numbers are the low 31 bits of the SHA-512 of "g {seed}", "saltg {seed}" and "salt:1g {seed}".
TEST(GeneratorRules, SeedsAreThoseOfTheFormat) {
  const std::string tests = secret_rules("{a: {generate: 'g {seed}', count: 2}}");
  EXPECT_EQ(rules_in(tests).cases[0].seed, 837563164U);
  EXPECT_EQ(rules_in("random_salt: salt\n" + tests).cases[0].seed, 699838693U);
  EXPECT_EQ(rules_in("random_salt: salt\n" + tests).cases[1].seed, 158818657U);
}

TEST(GeneratorRules, AVariantKeepsTheSamplesSeeds) {
  const std::string text = "data: {sample: {data: {a: 'g {seed}'}}, secret: {data: {a: 'g {seed}'}}}";
  EXPECT_EQ(rules_in(text, "7").cases[0].seed, rules_in(text).cases[0].seed);
  EXPECT_NE(rules_in(text, "7").cases[1].seed, rules_in(text).cases[1].seed);
}

TEST(GeneratorRules, AVariantKeepsTheInputOfAStatedAnswer) {
  const std::string text = secret_rules("{a: {generate: 'g {seed}', ans: '821'}}");
  EXPECT_EQ(rules_in(text, "7").cases[0].seed, rules_in(text).cases[0].seed);
}

TEST(GeneratorRules, AMisspeltPlaceholderIsAWarning) {
  EXPECT_THAT(rules_in(secret_rules("{a: 'g --s={sed}', b: 'g {} {seed} {1,2,3}'}")).warnings,
              testing::ElementsAre(testing::HasSubstr("{seed}")));
}

TEST(GeneratorRules, AFolderIsIncludedWithWhatItIncludes) {
  EXPECT_EQ(generated_names(
                secret_rules("{a: {data: {t: x}}, b: {include: [a], data: {u: x}}, c: {include: [b, t]}}")),
            (Words{"secret/a/t", "secret/b/u", "secret/b/t", "secret/c/u", "secret/c/t"}));
}

TEST(GeneratorRules, AMistakeIsPlacedAndExplained) {
  for (const auto& [tests, words] : Files{{"{a: {generate: x, count: 1001}}", "1 to 1000"},
                                          {"{a: {generate: x, count: [1, 1]}}", "different numbers"},
                                          {"{a: 'x {count}'}", "give the test a `count`"},
                                          {"{a: {ans: '1'}}", "has no input"},
                                          {"{a: ../../x}", "not inside the pack"},
                                          {"{'../a': x}", "cannot name a test"},
                                          {"{a: {include: [b]}, b: x}", "no earlier test"},
                                          {"{a: {generate: x, count: 1}, a-1: x}", "second test"},
                                          {"{a: {in: {link: ans}, ans: {link: in}}}", "no link itself"}}) {
    EXPECT_THAT(fixtures::refusal<PackError>([text = secret_rules(tests)] { rules_in(text); }),
                testing::AllOf(testing::HasSubstr("generators.yaml:1"), testing::HasSubstr(words)));
  }
}

}  // namespace
}  // namespace judge::model
