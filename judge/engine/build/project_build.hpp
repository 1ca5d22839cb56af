// Builds a C or C++ submission with make or CMake, where its pack asks for that.
#pragma once

#include "judge/engine/build/program.hpp"

namespace judge::engine {

// Where a build leaves the objects and archives that a suite is linked with.
inline constexpr const char* kObjectFolder = ".judge/objects";

bool builds_itself(const model::Pack& pack, const model::Language& language);

// Puts the build tool in the place of the language's compiler, which must have all its flags by now. Does
// nothing unless the program builds itself. Throws PackError if the tool is not installed.
void use_build_tool(Program& program, const model::Pack& pack);

// The flags in a language's compile command that are for sanitizers and debuggers.
Words instrumenting_flags(const model::Language& language);

}  // namespace judge::engine
