// Narrows a pack to some of its tests, or swaps them for the user's own.
#pragma once

#include "judge/model/pack/pack.hpp"

namespace judge::model {

// Keeps the named groups and tests, and lowers the maximum score to theirs. With no names it keeps all.
// Groups that a named group requires to pass are kept too, and earn nothing.
// A name may leave out leading folders. Throws UserError, with the choices, for one that matches nothing.
Pack select_tests(Pack pack, const Words& groups, const Words& tests);

// A file of the user's as a test, with the answer and the settings that lie beside it. Without settings, the
// validator gets the arguments of the pack's first test. A YAML file that holds no settings is told of in
// `notes`. Throws UserError if it cannot be a test.
TestCase own_case(const Pack& pack, const fs::path& input, Words* notes = nullptr);

// Judges on these cases alone, in one group. That is worth 100, unless a case is unchecked.
Pack with_cases(Pack pack, std::vector<TestCase> cases);

}  // namespace judge::model
