// An instructor's unit tests, as the way that a pack is checked. docs/unit-tests.md describes the files.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "judge/model/suite/framework.hpp"

namespace judge::model {

inline constexpr const char* kSuiteFolder = "suite";
inline constexpr const char* kCasesFile = "suite-cases.json";

struct SuiteCase {
  std::string id;    // by which the framework's runner finds it
  std::string name;  // for people, with any parameters in square brackets at its end
  std::string file;  // in the suite

  // Whether the pattern names it or its file, as names_case tells.
  bool is_named_by(std::string_view pattern) const;

  bool operator==(const SuiteCase&) const = default;
};

// The files that some of a suite's cases are run from.
struct SuiteFiles {
  Files files;
  Words with_secrets;  // those of them that hold a case which is not open to students
  std::string digest;
};

struct UnitSuite {
  const Framework* framework = nullptr;
  Words provides;  // the Python modules or the Java classes that a submission supplies
  Words flags;     // for the compiler, or for pytest
  Words sample_files;
  bool same_process = false;
  bool include_disabled = false;

  std::vector<SuiteCase> cases;  // all, in the framework's order
  // The kinds of operator with which the solution's objects take plain data: "equality", "order" or
  // "arithmetic".
  Words operators;
  bool cases_are_stale = false;  // the files have changed since the cases were listed

  // A run of open cases shows students what the program printed, so it gets no more files than it needs.
  std::shared_ptr<const SuiteFiles> whole;
  std::shared_ptr<const SuiteFiles> for_open_cases;

  // Whether the student's code runs in the suite's process.
  bool is_linked() const { return same_process || framework->kind != Framework::Kind::python; }

  // A hash of all that bears on a case's result.
  std::string fingerprint() const;
};

// The text of kCasesFile for a suite of these files.
std::string cases_file_text(const std::vector<SuiteCase>& cases, const Words& operators, const Files& files);

// Fills in `cases`, `operators` and `cases_are_stale` from that text. Throws UserError.
void read_cases_file(std::string_view text, const std::string& origin, const Files& files, UnitSuite& suite);

// The `wanted` files, those that they name, and so on. A framework's settings are always among them.
Files files_needed_by(const Words& wanted, const Files& all, const Words& files_with_cases);

// The first data file that is not among the `needed`, though one of those may look for it by its folder or
// its ending; or "".
std::string data_left_behind(const Files& needed, const Files& all);

// Whether the pattern covers whole parts of the name: "test_add" does of "calc.py::test_add[2]", and not of
// "test_add_all". In a pattern, * stands for any text.
bool names_case(std::string_view pattern, std::string_view name);

}  // namespace judge::model
