// What a student may see of a compiler's messages on a suite that holds secret cases.
#pragma once

#include <set>

#include "judge/engine/build/compile.hpp"

namespace judge::engine {

// The errors alone, without places, source lines, numbers or strings. A submission's header can make the
// compiler print whatever the suite passes to it, so a word is kept only if it is a compiler's usual word or
// one of `names`.
std::string without_secrets(std::string_view output, const std::set<std::string>& names);

// Adds the identifiers of a program's sources.
void add_words_of(const Program& program, std::set<std::string>& names);

// The same error for a student, with all that the compiler printed kept for staff.
CompileError without_secrets(const CompileError& error, const std::set<std::string>& names);

}  // namespace judge::engine
