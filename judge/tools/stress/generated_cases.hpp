// Fresh cases from the commands of a pack's generators.yaml.
#pragma once

#include <variant>

#include "judge/tools/generate/generators.hpp"
#include "judge/tools/stress/case_tester.hpp"

namespace judge::tools {

// A number that is the same for the same seed, number and purpose.
std::uint64_t drawn_number(std::uint64_t seed, std::size_t number, const std::string& purpose);

// The whole number that an argument is or ends in, as in "400", "1e5" and "--n=400".
std::optional<std::int64_t> number_in_argument(const std::string& argument);
std::string argument_with_number(const std::string& argument, std::int64_t number);

// With its number, if it has one, raised to a power from 0 to below 1.
std::string lowered_argument(const std::string& argument, double power);

// Thread-safe. The pack must outlive it.
class GeneratedCases {
 public:
  using Made = std::variant<StressCase, std::string>;  // or why the generator failed

  // Builds the generators. Throws PackError, and UserError if there is no command to run.
  GeneratedCases(engine::Engine& engine, const model::Pack& pack);

  const model::GeneratorRules& rules() const { return rules_; }
  std::size_t commands() const { return commands_.size(); }

  // The commands take turns, each time with a new seed. With `lowering`, every other round has lower numbers
  // as arguments, because small cases run sooner and meet other corners.
  Made numbered(std::uint64_t seed, std::size_t number, bool lowering);

  // A command other than the rule's has little time, as a generator may never end on arguments that are
  // impossible together.
  Made make(const model::CaseRule& rule, const model::GeneratorCommand& command, std::uint32_t seed);

 private:
  Seconds time_for_variations(const model::CaseRule& rule);

  model::GeneratorRules rules_;
  std::vector<const model::CaseRule*> commands_;
  Generators generators_;
  base::Memo<Seconds> times_for_variations_;
};

// One test from the pack's generators, written into `folder`. Throws as GeneratedCases does.
model::TestCase fresh_test(engine::Engine& engine, const model::Pack& pack, std::uint64_t seed,
                           const fs::path& folder);

}  // namespace judge::tools
