#include "judge/engine/suite/suite_build.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/digest.hpp"
#include "judge/engine/build/libraries.hpp"
#include "judge/model/error.hpp"
#include "judge/model/project/source_text.hpp"
#include "judge/model/source/imports.hpp"

namespace judge::engine {
namespace {

SuiteReading read_suite_source(Files files, const model::Framework& framework,
                               const model::Language& language) {
  SuiteReading reading;
  Words notes;
  model::clean_source_text(files, language, notes);
  for (const std::string& name : model::source_text_of(files, language)) {
    if (model::is_one_of(fs::path(name).filename().string(), {framework.own_header, framework.own_source}))
      continue;
    const std::vector<model::Token> tokens = model::tokenize(files.at(name), language.syntax);
    Words& imports = reading.imports[name];
    for (const model::Import& import : model::find_imports(tokens, language.syntax))
      imports.push_back(import.name);
    for (const model::Token& token : tokens) {
      if (token.kind == model::Token::Kind::word) reading.words.emplace(token.text);
    }
  }
  for (const model::Framework::Addition& addition : framework.additions) {
    // Java needs no import for a class that is named in full, and an import with * ends at its package.
    const auto uses_it = [&](const auto& source) {
      return std::ranges::any_of(addition.imports, [&](const std::string& start) {
        return files.at(source.first).find(start) != std::string::npos;
      });
    };
    if (std::ranges::none_of(reading.imports, uses_it)) continue;
    reading.additions.push_back(&addition);
    std::ranges::copy(addition.libraries, std::back_inserter(reading.libraries));
  }
  std::ranges::copy(framework.libraries, std::back_inserter(reading.libraries));
  reading.files = std::move(files);
  return reading;
}

}  // namespace

const SuiteReading& reading_of(Resources& resources, const SuiteSources& sources) {
  const model::Framework& framework = *sources.suite.framework;
  return *resources.suite_readings().get(framework.id + sources.files.digest, [&] {
    return std::make_shared<const SuiteReading>(read_suite_source(
        sources.files.files, framework, resources.languages().named(framework.languages[0])));
  });
}

std::string hash_framework(Resources& resources, const model::Framework& framework) {
  return resources.library_hashes().get(framework.id, [&] {
    const model::Language& language = resources.languages().named(framework.languages[0]);
    std::string hashes = hash_libraries(resources, language, framework.libraries);
    for (const model::Framework::Addition& addition : framework.additions)
      hashes += hash_libraries(resources, language, addition.libraries);
    return base::digest(
        {hashes, framework.header.empty() ? "" : base::digest_path("/usr/include/" + framework.header)});
  });
}

Executable build_for_all(Resources& resources, Program program, const model::Framework& framework) {
  program.libraries_hash = hash_framework(resources, framework);
  try {
    return resources.build_once(program, {.compile_time = Seconds(300)});
  } catch (const CompileError& error) {
    throw model::PackError(fmt::format("{} cannot be built here, with the pack's flags. {}\n{}",
                                       framework.name, error.message, error.output));
  }
}

BuiltSuite build_suite(Resources& resources, const SuiteSources& given) {
  Program student = given.student;
  student.libraries_hash = hash_libraries(resources, student.language, given.pack.build.libraries);
  const SuiteSources sources{given.pack, given.suite, given.files, student};
  const model::Framework& framework = *sources.suite.framework;
  if (resources.languages().named(framework.languages[0]).syntax != sources.student.language.syntax)
    throw model::PackError(fmt::format("problem.yaml allows {}, which {} cannot test",
                                       sources.student.language.name, framework.name));
  require_libraries(resources, sources.student, sources.pack.build.libraries);
  BuiltSuite built = framework.kind == model::Framework::Kind::python ? build_python_suite(resources, sources)
                     : framework.kind == model::Framework::Kind::native
                         ? build_native_suite(resources, sources)
                         : build_java_suite(resources, sources);
  built.runner.role = sandbox::Role::tool;
  built.runner.private_channel = true;
  built.runner.limits.scratch = std::max(built.runner.limits.scratch, sources.pack.limits.output);
  if (built.student) built.student->limits.scratch = built.runner.limits.scratch;
  return built;
}

}  // namespace judge::engine
