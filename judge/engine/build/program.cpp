#include "judge/engine/build/program.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/digest.hpp"
#include "judge/base/encoding.hpp"
#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/model/error.hpp"
#include "judge/model/language/entry.hpp"
#include "judge/model/project/data_files.hpp"
#include "judge/model/project/file_names.hpp"
#include "judge/model/project/includes.hpp"
#include "judge/model/project/source_text.hpp"
#include "judge/model/project/supplied_types.hpp"
#include "judge/model/project/unbuilt_sources.hpp"
#include "judge/model/submission/renaming.hpp"

namespace judge::engine {
namespace {

bool allows(const model::Pack& pack, const model::Language& language) {
  return pack.languages.empty() || std::ranges::count(pack.languages, language.code) > 0 ||
         std::ranges::count(pack.languages, language.id) > 0;
}

// If the pack allows only one of the languages present, files in the others are ignored. So are the languages
// of a folder of tests.
const model::Language& detect_language(const Files& files, const model::Languages& languages,
                                       const model::Pack* pack) {
  std::vector<const model::Language*> present = languages.present_in(files);
  const auto allowed = [&](const model::Language* language) {
    return pack == nullptr || allows(*pack, *language);
  };
  if (std::ranges::any_of(present, allowed)) std::erase_if(present, std::not_fn(allowed));
  if (present.size() == 1) return *present[0];
  Files untested = files;
  std::erase_if(untested, [](const auto& file) { return model::is_in_test_folder(file.first); });
  if (const auto outside = languages.present_in(untested); outside.size() == 1 && allowed(outside[0]))
    return *outside[0];
  Words found;
  for (const model::Language* language : present)
    found.push_back(fmt::format("{} ({})", language->name, model::sources_of(files, *language)[0]));
  if (!found.empty()) {
    throw base::UserError(fmt::format(
        "there are several languages at once: {}. Remove the others, or choose one with --language.",
        base::join(found, ", ")));
  }
  Words names;
  for (const auto& [name, text] : files) {
    if (names.size() < 5) names.push_back(name);
  }
  for (const model::Language& language : languages.all()) {
    if (!language.variant_of.empty() || (pack != nullptr && !allows(*pack, language))) continue;
    const bool only_some = pack != nullptr && !pack->languages.empty();
    found.push_back(only_some ? base::join(language.extensions, " ") : language.extensions[0]);
  }
  throw base::UserError(
      fmt::format("there is no source file in a known language, only {}. A source file ends in one of: {}",
                  base::join(names, ", "), base::join(found, " ")));
}

void rename_file(Files& files, const std::string& from, const std::string& to, Words& notes) {
  if (files.contains(to)) return;
  auto file = files.extract(from);
  file.key() = to;
  files.insert(std::move(file));
  notes.push_back(fmt::format("Read {} as {}.", from, to));
}

void clean_sources(Files& files, const model::Language& language, Words& notes) {
  model::clean_source_text(files, language, notes);
  for (const std::string& name : model::source_text_of(files, language))
    rename_file(files, name, model::required_file_name(name, files.at(name), language), notes);
}

// Renames the best match for each file that the pack asks for by name, and moves the contents of
// its folder to the top level.
void restore_claims(const model::Pack& pack, Files& files, Words& notes) {
  for (const std::string& claim : pack.claims) {
    Words candidates;
    for (const auto& [name, text] : files) {
      // A lone file matches by its ending alone, because a class's folder names
      // such a file after its student.
      const bool alone = files.size() == 1 && pack.claims.size() == 1 &&
                         fs::path(name).extension() == fs::path(claim).extension();
      if (alone || model::is_renamed(fs::path(name).filename(), claim)) candidates.push_back(name);
    }
    if (candidates.empty() || files.contains(claim)) continue;
    const fs::path found = *std::ranges::min_element(candidates, {}, [&](const std::string& name) {
      return std::tuple(std::ranges::count(name, '/'), fs::path(name).filename() != claim, -std::ssize(name));
    });
    const std::string folder = found.has_parent_path() ? found.parent_path().string() + "/" : "";
    for (const auto& [name, text] : Files(files)) {
      if (!folder.empty() && name.starts_with(folder))
        files[name.substr(folder.size())] = files.extract(name).mapped();
    }
    rename_file(files, found.filename(), claim, notes);
  }
}

// The names that an entry file usually has: the problem's, and the starter's if that is a single file.
Words usual_names(const model::Pack& pack, const model::Language& language) {
  const Words starter =
      model::sources_of(base::read_tree(pack.root / "attachments/templates" / language.code), language);
  return starter.size() == 1 ? Words{pack.name, fs::path(starter[0]).stem()} : Words{pack.name};
}

// The student's files that are compiled.
Files own_built(const PreparedSubmission& prepared) {
  return model::without_files(prepared.own, prepared.program.left_out);
}

void leave_out(PreparedSubmission& prepared, const Words& sources, std::string_view why) {
  if (sources.empty()) return;
  std::ranges::copy(sources, std::back_inserter(prepared.program.left_out));
  prepared.notes.push_back(fmt::format("Not compiled, {}: {}.", why, base::first_few(sources)));
}

// If there are several possible entries, a note names the chosen one, because a wrong choice
// looks like a wrong answer.
std::string choose_entry(const model::Pack& pack, PreparedSubmission& prepared) {
  const model::Language& language = prepared.program.language;
  const Files own = own_built(prepared);
  const Words possible = model::possible_entries(own, language);
  if (possible.size() < 2) return possible.empty() ? "" : possible[0];
  std::string entry = model::find_entry(own, language, usual_names(pack, language));
  prepared.notes.push_back(fmt::format(
      R"(The program starts in {}. For another, add a judge.json with {{"entry": "NAME"}}.)", entry));
  return entry;
}

// Where a program has one main function, leaves out the student's others, and all of them if the pack has
// one.
void choose_main(const model::Pack& pack, PreparedSubmission& prepared, const Files& included) {
  const model::Language& language = prepared.program.language;
  if (language.entry != model::Language::Entry::none || language.main_function.empty()) return;
  Files own = own_built(prepared);
  std::erase_if(own, [&](const auto& file) { return included.contains(file.first); });
  const Words mains = model::sources_defining(own, language, language.main_function);
  if (!model::sources_defining(included, language, language.main_function).empty()) {
    if (mains.size() < model::sources_of(own, language).size())
      leave_out(prepared, mains, "as the problem supplies the main function");
  } else if (mains.size() > 1) {
    const Words others =
        model::other_mains(own, language, prepared.program.entry, usual_names(pack, language));
    leave_out(prepared, others, "as a second main function");
    prepared.hints.push_back(fmt::format(
        R"(There is a main function in each of {}. To choose one, add a judge.json with {{"entry": "{}"}}.)",
        base::first_few(mains), others.empty() ? mains[0] : others[0]));
  }
}

// Where only the pack's files can start the program, an unclear entry is the pack's fault.
std::string included_entry(const model::Pack& pack, const Files& included, const model::Language& language) {
  try {
    return model::find_entry(included, language);
  } catch (const base::UserError& error) {
    throw model::PackError(fmt::format("{}: {}", (pack.root / "include").string(), error.what()));
  }
}

// The files that the pack adds to a submission in this language.
Files read_included(const model::Pack& pack, const model::Language& language) {
  const fs::path own_folder = pack.root / "include" / language.code;
  Files included = base::read_tree(fs::is_directory(own_folder) ? own_folder : pack.root / "include/default");
  std::erase_if(included, [](const auto& file) { return model::is_litter(file.first); });
  for (const std::string& name : model::source_text_of(included, language))
    included[name] = base::clean_text(included[name]);
  for (auto& [name, text] : included) text = model::with_constants(pack, std::move(text));
  return included;
}

void apply_driver(const model::Pack& pack, const model::Driver& driver, Program& program) {
  model::Language& language = program.language;
  if (!driver.entry.empty()) program.entry = driver.entry;
  if (!driver.entry.empty() && language.entry == model::Language::Entry::file &&
      !program.files.contains(driver.entry) && std::ranges::count(pack.claims, driver.entry) == 0) {
    throw model::PackError(fmt::format("{}: the driver's entry {} is not among the files in include/{}",
                                       (pack.root / "judge.json").string(), base::quote(driver.entry),
                                       language.code));
  }
  program.private_channel = driver.private_channel;
  program.has_runner = !driver.run.empty();
  if (!driver.compile.empty()) language.compile = driver.compile;
  if (!driver.run.empty()) language.run = driver.run;
  for (const auto& [name, value] : driver.environment) language.environment[name] = value;
}

// Returns the files that were added.
Files include_files(const model::Pack& pack, PreparedSubmission& prepared) {
  Program& program = prepared.program;
  const model::Language& language = program.language;
  const auto driver = pack.drivers.find(language.code);
  const bool has_driver = driver != pack.drivers.end();
  if (has_driver && !driver->second.unless_defines.empty()) {
    const std::string& function = driver->second.unless_defines;
    if (const Words own = model::sources_defining(own_built(prepared), language, function); !own.empty()) {
      prepared.hints.push_back(fmt::format(
          "{} has its own {}, so the problem's driver and the files that come with it were not used.", own[0],
          function));
      return {};
    }
  }
  // A driver that names no entry starts the student's own. That entry is chosen before the driver's files are
  // added, so that none of them is taken for it.
  if (has_driver && driver->second.entry.empty() && program.entry.empty()) {
    program.entry = language.entry == model::Language::Entry::file && !program.claimed.empty()
                        ? program.claimed[0]
                        : choose_entry(pack, prepared);
  }
  Files included = read_included(pack, language);
  model::drop_supplied_types(program.files, included, language, prepared.notes);
  for (const auto& [name, text] : included) {
    std::erase_if(program.files, [&](auto& own) {
      return own.first.starts_with(name + "/") || name.starts_with(own.first + "/");
    });
    program.files[name] = text;
    std::erase(program.left_out, name);
    const std::string stem = base::lower_case(fs::path(name).stem().string());
    if (stem == "main" || stem == "__main__") program.entry = included_entry(pack, included, language);
  }
  if (has_driver) apply_driver(pack, driver->second, program);
  return included;
}

// Lets the compiler find each header. Returns the sources that another file includes, which are not to be
// compiled by themselves.
Words link_headers(Program& program, Words& notes) {
  const Files built = model::without_files(program.files, program.left_out);
  model::Includes includes = model::resolve_includes(built, program.language);
  for (auto& [name, text] : includes.forwarding_headers) {
    if (model::is_free_name(program.files, name)) program.forwarding_headers[name] = std::move(text);
  }
  std::ranges::move(includes.notes, std::back_inserter(notes));
  Words sources = model::sources_of(built, program.language);
  std::erase_if(sources, [&](const std::string& name) { return !includes.included.contains(name); });
  return sources;
}

// Decides which files are compiled, and where the program starts.
void lay_out(const model::Pack& pack, PreparedSubmission& prepared) {
  Program& program = prepared.program;
  const model::Language& language = program.language;
  leave_out(prepared, model::own_tests(prepared.own, language, program.entry), "as your own tests");
  const Files included = include_files(pack, prepared);
  choose_main(pack, prepared, included);
  if (program.entry.empty()) program.entry = choose_entry(pack, prepared);
  if (program.entry.empty())
    program.entry = included_entry(pack, model::without_files(program.files, program.left_out), language);
  program.has_runner |= !model::entry_file(included, language, program.entry).empty();
  model::mend_void_main(program.files, language, program.left_out, prepared.notes);
  model::place_data_files(program.files, language,
                          model::entry_file(own_built(prepared), language, program.entry));
  Words parts = link_headers(program, prepared.notes);
  // The pack's own are always compiled, or a submission could include one and redefine what it says.
  std::erase_if(parts, [&](const std::string& name) { return included.contains(name); });
  leave_out(prepared, parts, "as another file includes it");
}

void add_language_files(Program& program) {
  for (const auto& [name, text] : program.language.files) program.files[name] = text;
}

const model::Language& choose_language(const model::Pack& pack, const Files& files, const std::string& named,
                                       const model::Languages& languages) {
  const model::Language& language =
      named.empty() ? detect_language(files, languages, &pack) : languages.named(named);
  if (!allows(pack, language)) {
    throw base::UserError(fmt::format("{} does not take {}; it takes: {}", pack.name, language.name,
                                      base::join(pack.languages, ", ")));
  }
  return language;
}

// Legacy packs prefer PyPy, because their contests run Python on it and set limits by it. A driver's own
// commands are written for the plain language.
const model::Language* variant_for(const model::Pack& pack, const model::Language& language, bool is_named,
                                   const model::Languages& languages) {
  const auto driver = pack.drivers.find(language.code);
  if (driver != pack.drivers.end() && (!driver->second.compile.empty() || !driver->second.run.empty()))
    return nullptr;
  return languages.preferred_variant(language,
                                     !is_named && pack.format == model::Format::legacy && !pack.has_settings);
}

Files read_program_files(const fs::path& path) {
  if (!fs::is_directory(path)) return {{path.filename(), base::read_file(path)}};
  Files files = base::read_tree(path);
  std::erase_if(files, [](const auto& file) { return model::is_litter(file.first); });
  return files;
}

// The language of a pack's program that has its own `build` or `run` script, which may
// use any installed language.
model::Language script_language(const Files& files, const model::Languages& languages) {
  model::Language language{
      .id = "script", .name = "A build or run script", .run = {"/bin/sh", "-c", "./run \"$@\"", "run"}};
  if (files.contains("build")) language.compile = {{"/bin/sh", "-c", "./build"}};
  for (const model::Language& other : languages.all())
    std::ranges::copy_if(other.reads, std::back_inserter(language.reads),
                         [](auto& path) { return path.starts_with('/'); });
  // There is always a build step, even an empty one, because building is what makes the files executable.
  if (language.compile.empty()) language.compile = {{"/bin/true"}};
  return language;
}

PreparedSubmission prepare(const model::Pack& pack, const model::Submission& submission,
                           const std::string& language, const model::Languages& languages,
                           const std::function<bool(const model::Language&)>& is_installed) {
  PreparedSubmission prepared{.own = submission.files, .notes = submission.notes};
  restore_claims(pack, prepared.own, prepared.notes);
  Program& program = prepared.program;
  const std::string named = language.empty() ? submission.language : language;
  const model::Language& plain = choose_language(pack, prepared.own, named, languages);
  const model::Language* variant = variant_for(pack, plain, !named.empty(), languages);
  program.language = variant != nullptr && is_installed(*variant) ? *variant : plain;
  prepared.language =
      program.language.preferred == model::Language::Preferred::always ? plain.id : program.language.id;
  if (model::sources_of(prepared.own, program.language).empty()) {
    const std::string ending = program.language.extensions[0];
    // A lone file with a wrong ending is taken for source code, unless it is plainly a document.
    if (prepared.own.size() != 1 || model::is_attachment(prepared.own.begin()->first))
      throw base::UserError(fmt::format("there is no {} source file ({})", program.language.name, ending));
    const std::string only = prepared.own.begin()->first;
    rename_file(prepared.own, only, fs::path(only).replace_extension(ending), prepared.notes);
  }
  for (const std::string& name : model::sources_of(prepared.own, program.language)) {
    if (!name.ends_with(".C") || !named.empty()) continue;
    prepared.notes.push_back(
        fmt::format("{} is read as C++, as its ending is a capital. For C, end it in .c.", name));
  }
  clean_sources(prepared.own, program.language, prepared.notes);
  program.files = prepared.own;
  program.entry = submission.entry;
  std::ranges::copy_if(pack.claims, std::back_inserter(program.claimed),
                       [&](auto& name) { return program.files.contains(name); });
  lay_out(pack, prepared);
  if (std::ranges::all_of(pack.tests, [](const model::TestCase& test) { return test.files.empty(); }))
    std::ranges::move(model::missing_file_hints(own_built(prepared), program.language),
                      std::back_inserter(prepared.hints));
  add_language_files(program);
  if (program.language.entry == model::Language::Entry::file && !program.files.contains(program.entry)) {
    throw base::UserError(
        fmt::format("the entry {} is not one of the submission's files", base::quote(program.entry)));
  }
  return prepared;
}

}  // namespace

std::string Program::fingerprint() const {
  Words commands{base::join(language.run, "\n")};
  for (const auto& step : language.compile) commands.push_back(base::join(step, "\n"));
  return base::digest({language.fingerprint, base::join(commands, "\n\n"),
                       base::digest_files(language.environment), base::digest_files(files), entry,
                       base::join(claimed, "/"), base::join(left_out, "\n"), private_channel ? "private" : "",
                       has_runner ? "runner" : ""});
}

PreparedSubmission prepare_submission(const model::Pack& pack, const model::Submission& submission,
                                      const std::string& language, const model::Languages& languages,
                                      const std::function<bool(const model::Language&)>& is_installed) {
  if (!language.empty())
    languages.named(language);  // the caller's choice, so a wrong one is not the student's fault
  return model::blaming_student([&] { return prepare(pack, submission, language, languages, is_installed); });
}

Program prepare_pack_program(const model::Pack& pack, const fs::path& path,
                             const model::Languages& languages) {
  try {
    Program program{.files = read_program_files(path)};
    const bool scripted = program.files.contains("build") || program.files.contains("run");
    program.language = scripted ? script_language(program.files, languages)
                                : detect_language(program.files, languages, nullptr);
    for (auto& [name, text] : program.files) {
      text = model::with_constants(pack, name == "build" || name == "run" ? base::clean_text(text) : text);
    }
    Words notes;
    clean_sources(program.files, program.language, notes);
    program.entry = model::find_entry(program.files, program.language);
    program.left_out = link_headers(program, notes);
    // The pack's own programs may use the host's libraries: a missing one is a judge error, never a grade.
    program.language.hides.clear();
    program.language.environment["JUDGE_PACK_PROGRAM"] = "1";
    add_language_files(program);
    return program;
  } catch (const base::UserError& error) {
    throw model::PackError(fmt::format("{}: {}", path.string(), error.what()));
  }
}

Program hello_program(const model::Language& language) {
  Program program{
      .language = language, .files = language.hello, .entry = model::find_entry(language.hello, language)};
  add_language_files(program);
  return program;
}

bool is_known_program(const fs::path& path, const model::Languages& languages) {
  const Files files = read_program_files(path);
  return files.contains("build") || files.contains("run") || !languages.present_in(files).empty();
}

}  // namespace judge::engine
