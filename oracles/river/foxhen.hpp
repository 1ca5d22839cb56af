// The oracle of the Prolog assignment. It talks to the pack's driver:
//   judge:  solve/1.  or a query with values in it: cross(4,4,3,P).
//   driver: an answer, as Prolog writes it        judge: more.
//   driver: END | HALT | UNDEFINED name/arity | EXCEPTION term | DATABASE name/arity
#pragma once

#include <memory>
#include <string_view>

#include "oracles/oracle.hpp"
#include "oracles/parameters.hpp"

namespace oracles::river {

// The input names a part of the assignment, or its predicate. Throws InputError.
std::unique_ptr<Oracle> make_foxhen_oracle(std::string_view input, const Parameters& parameters = {});

}  // namespace oracles::river
