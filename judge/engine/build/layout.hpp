// Joins a student's files and the pack's into one program: which are compiled, and where it starts.
#pragma once

#include "judge/engine/build/program.hpp"

namespace judge::engine {

// `prepared` has its language, its own files and any entry that the student named. Throws UserError if the
// entry is unclear, and PackError if that is the pack's doing.
void lay_out(const model::Pack& pack, PreparedSubmission& prepared);

// Lets the program import the packages that the host has.
void show_host_packages(Program& program);

// Lets the compiler find each header. Returns the sources that another file includes, which are not to be
// compiled by themselves.
Words link_headers(Program& program, Words& notes);

}  // namespace judge::engine
