#include "oracles/registry.hpp"

#include <algorithm>

#include "oracles/mouse/cases.hpp"
#include "oracles/mouse/generate.hpp"
#include "oracles/mouse/oracle.hpp"
#include "oracles/mouse/trek.hpp"
#include "oracles/river/assignment.hpp"
#include "oracles/river/cases.hpp"
#include "oracles/river/foxhen.hpp"
#include "oracles/river/generate.hpp"
#include "oracles/river/oracle.hpp"
#include "oracles/tiles/cases.hpp"
#include "oracles/tiles/generate.hpp"
#include "oracles/tiles/tileboard_oracle.hpp"
#include "oracles/tiles/tiles_oracle.hpp"

namespace oracles {
namespace {

void takes_no_parameters(const Parameters& parameters) { allow_parameters(parameters, {}); }

// These two adapt a function that has no use for parameters.
template <auto Make>
std::unique_ptr<Oracle> plain_maker(std::string_view input, const Parameters& /*parameters*/) {
  return Make(input);
}

template <auto Draw>
std::string plain_cases(std::uint64_t seed, std::size_t number, const Parameters& /*parameters*/) {
  return Draw(seed, number);
}

}  // namespace

const std::vector<Registration>& registry() {
  static const std::vector<Registration> all{
      {"foxhen", [](const Parameters& given) { river::read_assignment(given); }, river::make_foxhen_oracle,
       river::generate_foxhen_tests, river::foxhen_case,
       [](std::string_view) { return std::vector<std::string>(); }},
      {"mouse", [](const Parameters& given) { mouse::read_budgets(given); }, mouse::make_oracle,
       mouse::generate_tests, plain_cases<mouse::random_case>, mouse::simpler_cases},
      {"river", takes_no_parameters, plain_maker<river::make_oracle>, river::generate_tests,
       plain_cases<river::random_case>, river::simpler_cases},
      {"tileboard", takes_no_parameters, plain_maker<tiles::make_tileboard_oracle>,
       tiles::generate_tileboard_tests, plain_cases<tiles::random_tileboard_case>,
       tiles::simpler_tileboard_cases},
      {"tiles", takes_no_parameters, plain_maker<tiles::make_oracle>, tiles::generate_tests,
       plain_cases<tiles::random_case>, tiles::simpler_cases},
  };
  return all;
}

const Registration* find_oracle(std::string_view name) {
  const auto found = std::ranges::find(registry(), name, &Registration::name);
  return found == registry().end() ? nullptr : &*found;
}

}  // namespace oracles
