// A project holds sources that its author does not compile into the program. These functions find them, in
// languages whose sources are otherwise all compiled together.
#pragma once

#include "judge/model/language/language.hpp"

namespace judge::model {

bool imports_test_framework(const std::string& text, const Language& language);

// The author's own tests: sources that import a test framework, or lie in a folder of tests. Never all the
// sources, and never the one with the `entry` that the author named. If the program `needs_main`, never all
// its main functions.
Words own_tests(const Files& files, const Language& language, const std::string& entry, bool needs_main);

// The sources with a main function other than the program's, where a program can have only one. `entry` is
// the file that the author named, if any, and `usual` is as for find_entry. None if it is unclear which is
// meant.
Words other_mains(const Files& files, const Language& language, const std::string& entry, const Words& usual);

}  // namespace judge::model
