#include "oracles/registry.hpp"

#include <algorithm>

#include "oracles/mouse/generate.hpp"
#include "oracles/mouse/oracle.hpp"
#include "oracles/river/generate.hpp"
#include "oracles/river/oracle.hpp"
#include "oracles/tiles/generate.hpp"
#include "oracles/tiles/tileboard_oracle.hpp"
#include "oracles/tiles/tiles_oracle.hpp"

namespace oracles {

const std::vector<Registration>& registry() {
  static const std::vector<Registration> all{
      {"foxhen", river::make_foxhen_oracle, river::generate_foxhen_tests},
      {"mouse", mouse::make_oracle, mouse::generate_tests},
      {"river", river::make_oracle, river::generate_tests},
      {"tileboard", tiles::make_tileboard_oracle, tiles::generate_tileboard_tests},
      {"tiles", tiles::make_oracle, tiles::generate_tests},
  };
  return all;
}

const Registration* find_oracle(std::string_view name) {
  const auto found = std::ranges::find(registry(), name, &Registration::name);
  return found == registry().end() ? nullptr : &*found;
}

}  // namespace oracles
