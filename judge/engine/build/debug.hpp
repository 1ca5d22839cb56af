// `judge run --debug`: a build that finds more faults, and says where they are.
#pragma once

#include "judge/engine/build/program.hpp"
#include "judge/model/result/result.hpp"

namespace judge::engine {

// Adds the language's sanitizers and symbols, and the memory that they need.
void prepare_for_debugging(Program& program, std::uint64_t memory_limit);

// The time limit of such a build, which only ends a program that would never end.
Seconds debug_time_limit(Seconds time_limit);

// Starts the message of a crash with its place in the student's files, if what the program printed shows it.
void place_crash(model::TestResult& test, const Files& own);

// What a sanitizer found, in plain words, if this line starts its report.
std::string sanitizer_finding(std::string_view line);

// "main.c:12", from the first of the lines that names a place in one of the files.
std::string first_place_in(const std::vector<std::string_view>& lines, const Files& own);

}  // namespace judge::engine
