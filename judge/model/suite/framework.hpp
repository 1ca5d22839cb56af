// Test frameworks are data: share/judge/frameworks.json.
#pragma once

#include <string>
#include <vector>

#include "judge/model/pack/build_settings.hpp"

namespace judge::model {

struct Framework {
  // How a suite is built and run: beside the student's Python, linked with their C or C++, or on their JVM.
  enum class Kind { python, native, java };

  // What is needed only by a suite that has such an import.
  struct Addition {
    Words imports;
    std::string header;
    std::vector<Library> libraries;
  };

  std::string id;  // "googletest"
  std::string name;
  Kind kind = Kind::python;
  Words languages;  // the ids of those that students may write in; the suite is in the first
  Words imports;    // how its imports begin
  std::vector<Library> libraries;
  std::vector<Addition> additions;

  // These are for native frameworks.
  std::string runner;         // the source that reports to the judge, in share/judge/runners/native
  std::string header;         // as a suite includes it from the host
  std::string package;        // that has the header
  std::string own_header;     // the name of a copy of it that a suite may bring,
  std::string own_source;     // and of the source that goes with that copy
  std::string its_namespace;  // which a submission may not use
};

// In the order in which a suite is tried against them.
const std::vector<Framework>& frameworks();

// Whether an import's name, such as "test/catch.hpp" or "org.junit.Test", has a part that begins so.
bool is_import_of(const std::string& name, const Words& beginnings);

}  // namespace judge::model
