// pytest and unittest. The suite runs in one sandbox, and calls the student's modules in another, unless the
// pack asks for one process. Nothing of the student's is compiled beforehand: a file that does not import is
// reported by the run.
#include "judge/base/words.hpp"
#include "judge/engine/build/layout.hpp"
#include "judge/engine/build/libraries.hpp"
#include "judge/engine/suite/suite_build.hpp"

namespace judge::engine {
namespace {

// The frameworks' own limit on recursion holds, and not the judge's for contest programs.
Program python_program(const model::Language& language, Files files) {
  Program program{.language = language, .files = std::move(files)};
  program.language.compile.clear();
  program.language.environment.erase("PYTHONPATH");
  return program;
}

}  // namespace

BuiltSuite build_python_suite(Resources& resources, const SuiteSources& sources) {
  const model::UnitSuite& suite = sources.suite;
  const SuiteReading& reading = reading_of(resources, sources);
  const model::Language& language = sources.student.language;
  const std::string& python = language.run[0];
  require_libraries(resources, sources.student, reading.libraries);

  Program runners = python_program(resources.languages().named(language.id), {});
  add_runner_files(runners, "python");
  runners.language.compile = {
      {python, "-I", "-S", "-m", "compileall", "-q", "--invalidation-mode", "unchecked-hash", "."}};
  const Executable runner = build_for_all(resources, runners, *suite.framework);

  Program own = python_program(language, sources.student.files);
  own.writable_folders = sources.student.writable_folders;
  own.used_builds = {runner.used_as("runner")};
  own.private_channel = true;
  own.language.run = {python, "../runner/student_main.py", base::join(suite.provides, " ")};
  const Executable student = resources.build(own, sources.pack.limits);

  Program tests = python_program(language, reading.files);
  show_host_packages(tests);
  tests.language.environment["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1";
  tests.used_builds = own.used_builds;
  tests.language.run = {python, "../runner/suite_main.py"};
  const Executable suite_files = build_for_all(resources, tests, *suite.framework);

  Words options = suite.operators;
  if (suite.same_process) options.emplace_back("same-process");
  if (suite.include_disabled) options.emplace_back("include-disabled");
  Words arguments{suite.framework->id, base::join(suite.provides, " "), base::join(options, " ")};
  arguments.insert(arguments.end(), suite.flags.begin(), suite.flags.end());
  BuiltSuite built{.runner = suite_files.job(sources.pack.limits.memory, arguments),
                   .builds = {student, suite_files, runner}};
  built.runner.inputs[0] = {"suite", suite_files.folder, sandbox::Input::Placement::copied};
  if (suite.same_process) {
    built.runner.inputs.push_back({"program", student.folder});
  } else {
    built.student = student.job(sources.pack.limits.memory);
  }
  return built;
}

}  // namespace judge::engine
