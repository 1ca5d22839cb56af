// The two oracles of the river crossing. Both functions throw InputError.
#pragma once

#include <memory>
#include <string_view>

#include "oracles/oracle.hpp"

namespace oracles::river {

// The input is "FOXES HENS SEATS", which the oracle says. It then expects one solution per line, then END.
std::unique_ptr<Oracle> make_oracle(std::string_view input);

// The input is the predicate to try, "foxhen/6" or "solve/1". The oracle talks to the pack's Prolog driver:
//   judge:  solve/1.
//   driver: an answer, as Prolog writes it        judge: more.
//   driver: END | HALT | UNDEFINED name/arity | EXCEPTION term | DATABASE name/arity
std::unique_ptr<Oracle> make_foxhen_oracle(std::string_view input);

}  // namespace oracles::river
