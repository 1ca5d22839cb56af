// A submission's tests on a pack with a suite.
//
// The cases of one group run in order in one process, as the framework would run them. So a case's result can
// depend on the cases before it, but never on another group's, and nothing of a secret case can show in an
// open one. Under a memory checker each case runs alone, because the checker reports at the process's end.
#pragma once

#include "judge/engine/built_tests.hpp"

namespace judge::engine {

// For each of the pack's tests, a hash of the cases that it runs with. Tests of one hash make a batch.
Words batch_keys(const model::Pack& pack);

// Builds the submission with the suite, in each way that the pack's tests need. Throws as build_suite does.
std::unique_ptr<BuiltTests> build_suite_tests(const TestSetup& setup, const Program& program);

// Throws CompileError if every test failed because a file could not be imported.
void require_importable(const model::Result& result);

}  // namespace judge::engine
