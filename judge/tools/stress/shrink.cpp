#include "judge/tools/stress/shrink.hpp"

#include <algorithm>
#include <set>

#include "judge/base/encoding.hpp"
#include "judge/tools/stress/cuts.hpp"

namespace judge::tools {
namespace {

// How many seeds a lower argument is tried with. Cuts get there sooner, where they can be made.
constexpr std::size_t kSeedsBeforeCuts = 2;
constexpr std::size_t kSeedsWithoutCuts = 12;

// Rising. They lie closer together if `finely`.
std::vector<std::int64_t> lower_arguments(std::int64_t value, bool finely) {
  const std::int64_t size = std::abs(value);
  std::set<std::int64_t> sizes{size / 2};
  for (std::int64_t lower = 1; lower <= size / 4; lower *= finely ? 2 : 4) sizes.insert(lower);
  if (finely) sizes.insert({1, 2, 3, size - size / 4, size <= 16 ? size - 1 : 0});
  std::vector<std::int64_t> values;
  for (const std::int64_t lower : sizes) {
    if (lower > 0 && lower < size) values.push_back(value < 0 ? -lower : lower);
  }
  return values;
}

std::vector<model::GeneratorCommand> with_one_lowered(const model::GeneratorCommand& command,
                                                      std::size_t index, bool finely) {
  std::vector<model::GeneratorCommand> commands;
  const std::string& argument = command.arguments[index];
  for (const std::int64_t value : lower_arguments(number_in_argument(argument).value_or(0), finely))
    commands.emplace_back(command).arguments[index] = argument_with_number(argument, value);
  return commands;
}

// Numbers that bound each other, such as those of nodes and edges, can fall only together.
std::vector<model::GeneratorCommand> with_all_lowered(const model::GeneratorCommand& command) {
  std::vector<model::GeneratorCommand> commands;
  for (const double power : {0.2, 0.3, 0.45, 0.6, 0.8}) {
    model::GeneratorCommand lower = command;
    for (std::string& argument : lower.arguments) argument = lowered_argument(argument, power);
    if (lower != command && std::ranges::count(commands, lower) == 0) commands.push_back(std::move(lower));
  }
  return commands;
}

class Shrinker {
 public:
  Shrinker(Failure& failure, CaseTester& tester, const std::function<bool()>& is_over)
      : failure_(failure), tester_(tester), is_over_(is_over) {}

  std::optional<std::size_t> take_first(std::size_t count, const CaseList& cases) {
    std::optional<Failure> smaller = tester_.first_failure(count, cases, failure_.result.verdict, is_over_);
    if (!smaller) return std::nullopt;
    failure_ = *std::move(smaller);
    return failure_.number;
  }

  // Takes the first command that gives a shorter input which fails.
  bool try_commands(GeneratedCases& cases, const std::vector<model::GeneratorCommand>& commands,
                    bool finely) {
    const StressCase present = failure_.found;
    const std::size_t seeds = !present.command.uses_seed() ? 1
                              : finely                     ? kSeedsWithoutCuts
                                                           : kSeedsBeforeCuts;
    const auto shorter = [&](std::size_t i) -> std::optional<StressCase> {
      GeneratedCases::Made made =
          cases.make(*present.rule, commands[i / seeds], (present.seed + i % seeds) % (1U << 31));
      auto* one = std::get_if<StressCase>(&made);
      if (one == nullptr || one->input().size() >= present.input().size()) return std::nullopt;
      return std::move(*one);
    };
    return take_first(commands.size() * seeds, shorter).has_value();
  }

  // The present case with another input.
  std::function<StressCase(std::string)> input_replacer() const {
    StressCase rest = failure_.found;
    rest.files.erase(".in");
    rest.is_cut = rest.rule != nullptr;
    return [rest](std::string text) {
      StressCase one = rest;
      one.files[".in"] = std::move(text);
      return one;
    };
  }

  void cut() {
    const auto with_input = input_replacer();
    cut_input(failure_.found.input(),
              {[&](const std::string& text) { return tester_.is_valid(with_input(text)); },
               [&](std::size_t count, const CutTrials::Texts& texts) {
                 return take_first(count, [&](std::size_t i) { return with_input(texts(i)); });
               },
               is_over_});
  }

 private:
  Failure& failure_;
  CaseTester& tester_;
  const std::function<bool()>& is_over_;
};

}  // namespace

void shrink_by_oracle(Failure& failure, CaseTester& tester, const oracles::Registration& oracle,
                      const std::function<bool()>& is_over) {
  Shrinker shrinker(failure, tester, is_over);
  const auto with_input = shrinker.input_replacer();
  Words simpler;
  do {
    simpler = oracle.simpler_cases(base::clean_text(failure.found.input()));
  } while (shrinker.take_first(simpler.size(), [&](std::size_t i) { return with_input(simpler[i]); }));
}

void shrink_generated(Failure& failure, CaseTester& tester, GeneratedCases& cases,
                      const std::function<bool()>& is_over) {
  Shrinker shrinker(failure, tester, is_over);
  const auto answer = failure.found.files.find(".ans");
  const bool can_cut = tester.input_check().has_validators() &&
                       (answer == failure.found.files.end() || answer->second.empty());
  const model::GeneratorCommand& command = failure.found.command;
  for (bool again = true; again;) {
    again = shrinker.try_commands(cases, with_all_lowered(command), !can_cut);
    for (std::size_t i = 0; i < command.arguments.size() && !(again && can_cut); ++i)
      again = (shrinker.try_commands(cases, with_one_lowered(command, i, !can_cut), !can_cut) && !can_cut) ||
              again;
  }
  if (can_cut) shrinker.cut();
}

}  // namespace judge::tools
