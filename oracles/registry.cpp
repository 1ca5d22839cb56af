#include "oracles/registry.hpp"

#include <algorithm>

namespace oracles {

const std::vector<Registration>& registry() {
  static const std::vector<Registration> all{};
  return all;
}

const Registration* find_oracle(std::string_view name) {
  const auto found = std::ranges::find(registry(), name, &Registration::name);
  return found == registry().end() ? nullptr : &*found;
}

}  // namespace oracles
