// Students paste the interfaces that a problem supplies into their own files, to compile at home.
#pragma once

#include "judge/model/language/language.hpp"

namespace judge::model {

// Blanks each Java or C# type in `files` that is a copy of one in `supplied`, or that would clash with it.
// No line moves.
void drop_supplied_types(Files& files, const Files& supplied, const Language& language, Words& notes);

}  // namespace judge::model
