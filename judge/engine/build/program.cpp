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
#include "judge/model/submission/renaming.hpp"

namespace judge::engine {
namespace {

bool allows(const model::Pack& pack, const model::Language& language) {
  return pack.languages.empty() || std::ranges::count(pack.languages, language.code) > 0 ||
         std::ranges::count(pack.languages, language.id) > 0;
}

// If the pack allows only one of the languages present, files in the others are ignored.
const model::Language& detect_language(const Files& files, const model::Languages& languages,
                                       const model::Pack* pack) {
  std::vector<const model::Language*> present = languages.present_in(files);
  const auto allowed = [&](const model::Language* language) {
    return pack == nullptr || allows(*pack, *language);
  };
  if (std::ranges::any_of(present, allowed)) std::erase_if(present, std::not_fn(allowed));
  if (present.size() == 1) return *present[0];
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

// Disables a Python file's `coding:` comment, which would be wrong once the text has been converted to UTF-8.
void drop_coding_comment(std::string& text) {
  const std::size_t second_line_end = text.find('\n', text.find('\n') + 1);
  for (const char* word : {"coding:", "coding="}) {
    const std::size_t at = text.find(word);
    if (at < second_line_end && text[text.rfind('\n', at) + 1] == '#') text[at + 6] = ' ';
  }
}

void rename_file(Files& files, const std::string& from, const std::string& to, Words& notes) {
  if (files.contains(to)) return;
  auto file = files.extract(from);
  file.key() = to;
  files.insert(std::move(file));
  notes.push_back(fmt::format("Read {} as {}.", from, to));
}

void clean_sources(Files& files, const model::Language& language, Words& notes) {
  for (const std::string& name : model::source_text_of(files, language)) {
    std::string& text = files.at(name);
    if (base::decode(text).encoding != base::Encoding::utf8)
      notes.push_back(fmt::format("Converted a copy of {} to UTF-8.", name));
    text = base::clean_text(text);
    if (language.syntax == model::Syntax::python) drop_coding_comment(text);
    rename_file(files, name, model::required_file_name(name, text, language), notes);
  }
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

// If there are several possible entries, a note names the chosen one, because a wrong choice
// looks like a wrong answer.
std::string choose_entry(const model::Pack& pack, PreparedSubmission& prepared) {
  const model::Language& language = prepared.program.language;
  const Words possible = model::possible_entries(prepared.own, language);
  if (possible.size() < 2) return possible.empty() ? "" : possible[0];
  std::string entry = model::find_entry(prepared.own, language, usual_names(pack, language));
  prepared.notes.push_back(fmt::format(
      R"(The program starts in {}. For another, add a judge.json with {{"entry": "NAME"}}.)", entry));
  return entry;
}

// Where only the pack's files can start the program, an unclear entry is the pack's fault.
std::string included_entry(const model::Pack& pack, const Files& included, const model::Language& language) {
  try {
    return model::find_entry(included, language);
  } catch (const base::UserError& error) {
    throw model::PackError(fmt::format("{}: {}", (pack.root / "include").string(), error.what()));
  }
}

void include_files(const model::Pack& pack, PreparedSubmission& prepared) {
  Program& program = prepared.program;
  model::Language& language = program.language;
  const auto driver = pack.drivers.find(language.code);
  const bool has_driver = driver != pack.drivers.end();
  if (has_driver && !driver->second.unless_defines.empty() &&
      model::defines_function(program.files, language, driver->second.unless_defines)) {
    return;
  }
  // A driver that names no entry starts the student's own. That entry is chosen before the driver's files are
  // added, so that none of them is taken for it.
  if (has_driver && driver->second.entry.empty() && program.entry.empty()) {
    program.entry = language.entry == model::Language::Entry::file && !program.claimed.empty()
                        ? program.claimed[0]
                        : choose_entry(pack, prepared);
  }
  const fs::path own_folder = pack.root / "include" / language.code;
  Files included = base::read_tree(fs::is_directory(own_folder) ? own_folder : pack.root / "include/default");
  std::erase_if(included, [](const auto& file) { return model::is_litter(file.first); });
  for (const std::string& name : model::source_text_of(included, language))
    included[name] = model::with_constants(pack, base::clean_text(included[name]));
  for (const auto& [name, text] : included) {
    std::erase_if(program.files, [&](auto& own) {
      return own.first.starts_with(name + "/") || name.starts_with(own.first + "/");
    });
    program.files[name] = text;
    const std::string stem = base::lower_case(fs::path(name).stem().string());
    if (stem == "main" || stem == "__main__") program.entry = included_entry(pack, included, language);
  }
  if (!has_driver) return;
  const model::Driver& settings = driver->second;
  if (!settings.entry.empty()) program.entry = settings.entry;
  program.private_channel = settings.private_channel;
  if (!settings.compile.empty()) language.compile = settings.compile;
  if (!settings.run.empty()) language.run = settings.run;
  for (const auto& [name, value] : settings.environment) language.environment[name] = value;
}

void finish(Program& program) {
  if (program.entry.empty()) program.entry = model::find_entry(program.files, program.language);
  for (const auto& [name, text] : program.language.files) program.files[name] = text;
}

const model::Language& choose_language(const model::Pack& pack, const Files& files, const std::string& named,
                                       const model::Languages& languages,
                                       const std::function<bool(const model::Language&)>& is_installed) {
  const model::Language& language =
      named.empty() ? detect_language(files, languages, &pack) : languages.named(named);
  if (!allows(pack, language)) {
    throw base::UserError(fmt::format("{} does not take {}; it takes: {}", pack.name, language.name,
                                      base::join(pack.languages, ", ")));
  }
  // Legacy packs prefer a language's variant, because their contests run Python on PyPy and set limits by it.
  if (!named.empty() || pack.format != model::Format::legacy || pack.has_settings) return language;
  const auto variant = std::ranges::find(languages.all(), language.id, &model::Language::variant_of);
  return variant != languages.all().end() && is_installed(*variant) ? *variant : language;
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
    std::ranges::copy(other.reads, std::back_inserter(language.reads));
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
  program.language = choose_language(pack, prepared.own, named, languages, is_installed);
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
  include_files(pack, prepared);
  if (program.entry.empty()) program.entry = choose_entry(pack, prepared);
  if (program.entry.empty()) program.entry = included_entry(pack, program.files, program.language);
  finish(program);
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
                       base::join(claimed, "/"), private_channel ? "private" : ""});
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
    finish(program);
    return program;
  } catch (const base::UserError& error) {
    throw model::PackError(fmt::format("{}: {}", path.string(), error.what()));
  }
}

Program hello_program(const model::Language& language) {
  Program program{.language = language, .files = language.hello};
  finish(program);
  return program;
}

bool is_known_program(const fs::path& path, const model::Languages& languages) {
  const Files files = read_program_files(path);
  return files.contains("build") || files.contains("run") || !languages.present_in(files).empty();
}

}  // namespace judge::engine
