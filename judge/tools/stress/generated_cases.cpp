#include "judge/tools/stress/generated_cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "judge/base/digest.hpp"
#include "judge/base/error.hpp"
#include "judge/base/words.hpp"
#include "judge/model/error.hpp"

namespace judge::tools {
namespace {

constexpr Seconds kLeastVariationTime(0.1);

// To any order of magnitude alike. In half of the cases all numbers are lowered in step, as they may bound
// each other. In the others, three in four are lowered, each by itself.
void lower_at_random(model::GeneratorCommand& command, std::uint64_t seed, std::size_t number) {
  const bool in_step = drawn_number(seed, number, "in step") % 2 == 0;
  for (std::size_t i = 0; i < command.arguments.size(); ++i) {
    const std::uint64_t drawn = drawn_number(seed, number, fmt::format("argument {}", in_step ? 0 : i));
    if (in_step || drawn % 4 != 0)
      command.arguments[i] =
          lowered_argument(command.arguments[i], static_cast<double>(drawn / 4 % 1000) / 1000);
  }
}

}  // namespace

std::uint64_t drawn_number(std::uint64_t seed, std::size_t number, const std::string& purpose) {
  return std::stoull(base::digest({std::to_string(seed), std::to_string(number), purpose}).substr(0, 16),
                     nullptr, 16);
}

std::optional<std::int64_t> number_in_argument(const std::string& argument) {
  const std::string text = argument.substr(argument.rfind('=') + 1);
  if (const auto whole = base::parse_integer<std::int64_t>(text))
    return *whole != INT64_MIN ? whole : std::nullopt;
  const double number = text.find('e') != std::string::npos ? base::parse_number(text).value_or(0) : 0;
  const bool is_whole = std::abs(number) >= 1 && std::abs(number) <= 1e18 && number == std::floor(number);
  return is_whole ? std::optional(static_cast<std::int64_t>(number)) : std::nullopt;
}

std::string argument_with_number(const std::string& argument, std::int64_t number) {
  return argument.substr(0, argument.rfind('=') + 1) + std::to_string(number);
}

std::string lowered_argument(const std::string& argument, double power) {
  const std::optional<std::int64_t> value = number_in_argument(argument);
  if (!value || std::abs(*value) < 2) return argument;
  const auto lower = static_cast<std::int64_t>(std::pow(std::abs(static_cast<double>(*value)) + 1, power));
  return argument_with_number(argument, *value < 0 ? -lower : lower);
}

GeneratedCases::GeneratedCases(engine::Engine& engine, const model::Pack& pack)
    : rules_(model::read_generator_rules(pack)), generators_(engine, pack, rules_) {
  std::set<std::string> seen;
  for (const model::CaseRule& rule : rules_.cases) {
    if (!rule.makes_fresh_cases() || rule.original) continue;
    if (!seen.insert(fs::path(rule.name).parent_path().string() + " " + rule.command->text()).second)
      continue;
    commands_.push_back(&rule);
    generators_.program(rule.command->program);
  }
  if (commands_.empty()) {
    throw base::UserError(
        fmt::format("{} has no command to make cases with; add a test such as `random: gen.py {{seed}}`",
                    (pack.root / model::kGeneratorsFile).string()));
  }
  std::ranges::stable_partition(commands_,
                                [](const model::CaseRule* rule) { return rule->command->uses_seed(); });
}

GeneratedCases::Made GeneratedCases::numbered(std::uint64_t seed, std::size_t number, bool lowering) {
  const model::CaseRule& rule = *commands_[number % commands_.size()];
  const std::size_t round = number / commands_.size();
  model::GeneratorCommand command = *rule.command;
  // Without a seed, a command gives a new case only with new arguments.
  if (lowering && (command.uses_seed() ? round % 2 == 1 : round > 0)) lower_at_random(command, seed, number);
  return make(rule, command, drawn_number(seed, number, "seed") % (1U << 31));
}

Seconds GeneratedCases::time_for_variations(const model::CaseRule& rule) {
  return times_for_variations_.get(rule.command->text(), [&] {
    const base::TempDir temp;
    return kLeastVariationTime + 3 * generators_.run(*rule.command, rule.seed, temp.path()).cpu;
  });
}

GeneratedCases::Made GeneratedCases::make(const model::CaseRule& rule, const model::GeneratorCommand& command,
                                          std::uint32_t seed) {
  const base::TempDir temp;
  const auto limit = command != *rule.command ? std::optional(time_for_variations(rule)) : std::nullopt;
  if (const std::string complaint = generators_.run(command, seed, temp.path(), limit).complaint;
      !complaint.empty())
    return fmt::format("{}: {}", rule.place, complaint);
  StressCase made{.rule = &rule, .command = command, .seed = seed};
  for (const char* ending : {".in", ".ans", ".yaml"}) {
    if (fs::exists(case_file(temp.path(), ending)))
      made.files[ending] = base::read_file(case_file(temp.path(), ending));
  }
  if (rule.texts.contains(".yaml")) made.files[".yaml"] = rule.texts.at(".yaml");
  if (const auto link = rule.links.find(".ans");
      link != rule.links.end() && made.files.contains(link->second))
    made.files[".ans"] = made.files.at(link->second);
  return made;
}

model::TestCase fresh_test(engine::Engine& engine, const model::Pack& pack, std::uint64_t seed,
                           const fs::path& folder) {
  if (!model::has_generators(pack))
    throw base::UserError(pack.name +
                          " has no generators to make a fresh test with; name a test with --input");
  GeneratedCases cases(engine, pack);
  const GeneratedCases::Made made = cases.numbered(seed, 0, false);
  if (const auto* complaint = std::get_if<std::string>(&made)) throw model::PackError(*complaint);
  const auto& one = std::get<StressCase>(made);
  for (const auto& [ending, text] : one.files) base::write_file(case_file(folder, ending), text);
  return model::CaseSettings(pack, cases.rules()).of(one.rule->name, folder);
}

}  // namespace judge::tools
