// Runs a C or C++ program under AddressSanitizer and LeakSanitizer, or under valgrind, and reads their
// reports.
#pragma once

#include <optional>

#include "judge/engine/build/compile.hpp"
#include "judge/model/result/result.hpp"
#include "sandbox/job.hpp"

namespace judge::engine {

class Resources;

// Whether a program in this language is checked. Any other runs as it does on other tests.
bool can_check_memory(const model::Language& language);

// Changes how the program is built and run. Throws PackError if the checker cannot find a leak on this
// machine.
void prepare_memory_check(Resources& resources, Program& program, const model::Pack& pack);

// Gives a job of such a program what the checker needs.
void allow_memory_check(sandbox::Job& job);

Seconds memory_check_time_limit(const model::Pack& pack, Seconds time_limit);

// The result of a checked test, for a program that builds only without the checker.
model::TestResult unbuilt_for_memory_check(const CompileError& error);

// If the checker's report is in the test's stderr, makes it the verdict. `own` are the student's files.
void apply_memory_report(model::TestResult& test, const Files& own);

}  // namespace judge::engine
