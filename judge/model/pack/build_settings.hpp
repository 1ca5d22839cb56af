// What a pack's judge.json asks of a submission's build: libraries, a build tool and a memory checker.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/base/json.hpp"

namespace judge::model {

struct Library {
  enum class Kind { python_module, jar, linked };
  Kind kind = Kind::python_module;
  std::string name;     // "numpy", "gson.jar", "-lgmp"
  std::string package;  // the Debian package that has it
};

// A C or C++ submission's own build.
struct ProjectBuild {
  std::string tool;  // "make" or "cmake"
  Words arguments;
  Words outputs;  // the program, or the objects and archives that a suite is linked with
};

struct MemoryCheck {
  enum class Tool { sanitizers, valgrind };
  Tool tool = Tool::sanitizers;
  Words groups;
};

struct BuildSettings {
  std::vector<Library> libraries;
  std::optional<ProjectBuild> project;
  MemoryCheck memory_check;
  std::string fingerprint;  // empty if the pack asks for nothing
};

// These two throw UserError. The first reads the key "libraries".
std::vector<Library> read_libraries(const base::Fields& fields);
BuildSettings read_build_settings(const base::Fields& fields);

}  // namespace judge::model
