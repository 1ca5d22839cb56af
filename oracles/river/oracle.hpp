// The oracle of the river crossing in any language.
#pragma once

#include <memory>
#include <string_view>

#include "oracles/oracle.hpp"

namespace oracles::river {

// The input is "FOXES HENS SEATS", which the oracle says. It then expects one solution per line, then END.
// Throws InputError.
std::unique_ptr<Oracle> make_oracle(std::string_view input);

}  // namespace oracles::river
