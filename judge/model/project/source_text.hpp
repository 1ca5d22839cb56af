// Makes a working copy of source text mean to the judge's compilers what it meant to its author's. No line
// moves, so messages still name the right ones.
#pragma once

#include "judge/model/language/language.hpp"

namespace judge::model {

// Converts each source to UTF-8 with LF line ends, and makes spaces pasted from a web page plain ones.
void clean_source_text(Files& files, const Language& language, Words& notes);

// Makes a C or C++ program whose main function is `void` exit with status 0, not with what is left in a
// register.
void mend_void_main(Files& files, const Language& language, const Words& left_out, Words& notes);

}  // namespace judge::model
