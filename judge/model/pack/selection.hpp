// Narrows a pack to some of its tests, or swaps them for the user's own.
#pragma once

#include "judge/model/pack/pack.hpp"

namespace judge::model {

// Keeps the named groups and tests, and lowers the maximum score to theirs. With no names it keeps all.
// Groups that a named group requires to pass are kept too, and earn nothing.
// A name may leave out leading folders. Throws UserError, with the choices, for one that matches nothing.
Pack select_tests(Pack pack, const Words& groups, const Words& tests);

// Judges on these files alone, in one group worth 100. Throws UserError for one that cannot be a test.
Pack with_inputs(Pack pack, const std::vector<fs::path>& inputs);

}  // namespace judge::model
