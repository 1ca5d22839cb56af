// Builds a submission for a suite of unit tests. A runner, from share/judge/runners, runs the cases and
// reports on each as session.hpp describes.
#pragma once

#include <optional>
#include <set>

#include "judge/engine/resources.hpp"

namespace judge::engine {

struct SuiteSources {
  const model::Pack& pack;
  const model::UnitSuite& suite;
  const model::SuiteFiles& files;
  const Program& student;
};

// The jobs have their memory limit, and no other.
struct BuiltSuite {
  sandbox::Job runner;
  std::optional<sandbox::Job> student;  // if the student's code runs apart from the suite
  std::vector<Executable> builds;       // the first is the one that the student's code runs in
  std::string compiler_output;          // on the student's own files
};

// Throws CompileError, which holds no line of a secret case, or PackError.
BuiltSuite build_suite(Resources& resources, const SuiteSources& given);

// The three kinds of framework.
BuiltSuite build_python_suite(Resources& resources, const SuiteSources& sources);
BuiltSuite build_native_suite(Resources& resources, const SuiteSources& sources);
BuiltSuite build_java_suite(Resources& resources, const SuiteSources& sources);

// What a suite's source says, worked out once for all submissions.
struct SuiteReading {
  Files files;                                               // with the sources as clean text
  std::map<std::string, Words> imports;                      // by source
  std::set<std::string> words;                               // its identifiers
  std::vector<const model::Framework::Addition*> additions;  // those that it needs
  std::vector<model::Library> libraries;                     // the framework's, with the additions' first
};
const SuiteReading& reading_of(Resources& resources, const SuiteSources& sources);

// Changes when the host's copy of the framework does.
std::string hash_framework(Resources& resources, const model::Framework& framework);

// Builds what all submissions share. Throws PackError if that fails.
Executable build_for_all(Resources& resources, Program program, const model::Framework& framework);

}  // namespace judge::engine
