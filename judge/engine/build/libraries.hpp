// The host's libraries that a pack offers to submissions, or that a test framework needs.
#pragma once

#include "judge/engine/build/program.hpp"

namespace judge::engine {

class Resources;

// Lets the program use those of the libraries that are for its language.
void add_libraries(Program& program, const std::vector<model::Library>& libraries);

// The paths of the jars among them, as the program's compiler and the program see them.
Words jar_paths(const Program& program, const std::vector<model::Library>& libraries);

// Throws PackError, which names the package to install, if the host lacks one that is for this program's
// language.
void require_libraries(Resources& resources, const Program& program,
                       const std::vector<model::Library>& libraries);

// Changes when the host's copy of one of them does. Empty if none is for this language.
std::string hash_libraries(Resources& resources, const model::Language& language,
                           const std::vector<model::Library>& libraries);

// The path of one of the system's programs. Throws as require_libraries does.
std::string require_program(const std::string& name);

[[noreturn]] void fail_for_package(const std::string& what, const std::string& package);

}  // namespace judge::engine
