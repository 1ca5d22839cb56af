// Cuts a file's tokens into the parts that can be put in another order: functions, clauses, declarations.
#pragma once

#include <string_view>
#include <vector>

#include "judge/model/source/lexer.hpp"

namespace judge::course {

using Unit = std::vector<model::Token>;

// Imports and Python's docstrings are left out, and each of its logical lines ends in a ";".
// Unbalanced brackets only make the cuts worse.
std::vector<Unit> split_units(const std::vector<model::Token>& tokens, std::string_view source,
                              model::Syntax syntax);

// For each token, whether a statement or a Prolog goal begins there. Optional braces make no difference.
std::vector<bool> statement_starts(const Unit& unit, model::Syntax syntax);

}  // namespace judge::course
