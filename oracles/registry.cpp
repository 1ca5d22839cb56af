#include "oracles/registry.hpp"

#include <algorithm>

#include "oracles/tiles/tileboard_oracle.hpp"
#include "oracles/tiles/tiles_oracle.hpp"

namespace oracles {

const std::vector<Registration>& registry() {
  static const std::vector<Registration> all{
      {"tileboard", tiles::make_tileboard_oracle},
      {"tiles", tiles::make_oracle},
  };
  return all;
}

const Registration* find_oracle(std::string_view name) {
  const auto found = std::ranges::find(registry(), name, &Registration::name);
  return found == registry().end() ? nullptr : &*found;
}

}  // namespace oracles
