#include "judge/course/download/download.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "judge/base/archive.hpp"
#include "judge/base/encoding.hpp"
#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/files.hpp"
#include "judge/base/unicode.hpp"
#include "judge/base/words.hpp"
#include "judge/course/download/names.hpp"
#include "judge/model/submission/renaming.hpp"

namespace judge::course {
namespace {

using Names = std::vector<std::string>;

constexpr const char* kUnfitting = "its name does not fit the pattern";

// This matches less than model::is_litter does, because a student may be called "bin".
bool is_system_file(const std::string& name) {
  const std::string lower = base::lower_case(name);
  return name.starts_with('.') || lower == "__macosx" || lower == "thumbs.db" || lower == "desktop.ini";
}

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool is_bundle(const fs::path& path) { return is_folder(path) || has_archive_extension(path); }

bool is_course_document(const std::string& name) {
  const std::set<std::string> stems{"readme", "license", "index", "notes", "course", "roster", "grades"};
  const std::set<std::string> extensions{".csv", ".tsv", ".xlsx", ".ods"};
  return stems.contains(base::lower_case(without_extension(name))) ||
         extensions.contains(base::lower_case(fs::path(name).extension().string()));
}

std::ptrdiff_t count_fitting(const Readings& readings) {
  return std::ranges::count_if(readings, [](const auto& parts) { return parts.has_value(); });
}

// Whether the user ids in Canvas-style names look real. Names like lab_3_1201_student01.py and
// student01_2026_3_lab.py have Canvas's form too, and would merge many students into one.
bool has_believable_users(const Readings& readings) {
  std::set<std::string> ids;
  std::set<std::string> names;
  for (const auto& parts : readings) {
    if (!parts) continue;
    ids.insert(parts->who.id);
    names.insert(parts->who.name);
  }
  if (ids.size() != 1) return 4 * ids.size() >= 3 * names.size();
  const std::string& id = *ids.begin();
  const bool course_or_year = id.size() < 4 || (id.size() == 4 && id.starts_with("20"));
  return names.size() == 1 && (count_fitting(readings) == 1 || !course_or_year);
}

class DownloadReader {
 public:
  DownloadReader(const Course& course, const DownloadOptions& options, const model::Languages& languages)
      : course_(course), options_(options), languages_(languages) {}

  Download read(const fs::path& path) {
    open(path);
    const auto depth = std::ranges::count(options_.pattern, '/');
    const Names names = list(download_.root, "", static_cast<int>(depth), download_.skipped);
    if (std::ranges::any_of(names, [](const std::string& name) { return base::valid_utf8(name) != name; }))
      download_.encoding_advice = options_.encoding.advice("A name in " + path.string());
    Readings readings;
    std::tie(download_.layout, readings) = recognise(download_.root, names);
    if (download_.layout == "blackboard") apply_receipts(names, readings);
    Names strays;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (readings[i]) {
        add(names[i], *readings[i]);
      } else if (download_.layout == "pattern") {
        download_.skipped.push_back({names[i], kUnfitting});
      } else {
        strays.push_back(names[i]);
      }
    }
    add_by_own_names(strays);

    return std::move(download_);
  }

 private:
  void open(const fs::path& path) {
    download_.root = path;
    if (!is_folder(path)) {
      if (!base::is_archive(base::read_user_file(path, 512))) {
        throw base::UserError(path.string() +
                              ": is neither a folder nor an archive; `judge run` judges one submission");
      }
      download_.root = download_.unpacked.emplace().path();
      Unpacked unpacked = unpack_download(path, download_.root, options_.encoding);
      download_.skipped = std::move(unpacked.skipped);
      damaged_ = std::move(unpacked.damaged);
      download_.encoding_advice = std::move(unpacked.encoding_advice);
    }
    while (step_into_wrapper()) continue;
  }

  // Steps into a lone folder that wraps the class. A lone folder is taken for one student's, unless it is the
  // class's folder zipped, or holds a site's download, or holds nothing but folders and archives.
  bool step_into_wrapper() {
    std::vector<Skipped> skipped;
    const Names names = list(download_.root, "", 0, skipped);
    if (names.size() != 1 || recognise(download_.root, names).second[0]) return false;
    const fs::path inner = download_.root / names[0];
    if (!download_.unpacked && holds_site_download(inner)) {
      open(inner);
      return false;
    }
    if (!is_folder(inner) || fs::is_symlink(inner)) return false;
    if (options_.pattern.find('/') != std::string::npos && count_fitting_below(download_.root) > 0)
      return false;
    std::vector<Skipped> ignored;
    const Names inside = list(inner, "", 0, ignored);
    const bool one_file = inside.size() == 1 && !is_folder(inner / inside[0]);
    const auto holds_files = [&](const std::string& name) { return is_bundle(inner / name); };
    const bool like_a_class = download_.unpacked
                                  ? !inside.empty() && !one_file
                                  : inside.size() > 1 && std::ranges::all_of(inside, holds_files);
    if (count_fitting(recognise(inner, inside).second) == 0 && !like_a_class) return false;
    download_.skipped.insert(download_.skipped.end(), skipped.begin(), skipped.end());
    download_.root = inner;
    return true;
  }

  std::ptrdiff_t count_fitting_below(const fs::path& folder) const {
    std::vector<Skipped> ignored;
    const auto depth = static_cast<int>(std::ranges::count(options_.pattern, '/'));
    return count_fitting(recognise(folder, list(folder, "", depth, ignored)).second);
  }

  bool holds_site_download(const fs::path& file) const {
    if (!has_archive_extension(file) || is_folder(file)) return false;
    try {
      base::ArchiveReader reader(file);
      Names names;
      while (const auto entry = reader.next()) names.push_back(entry->name.substr(0, entry->name.find('/')));
      return count_fitting(recognise({}, names).second) > 0;
    } catch (const std::runtime_error&) {
      return false;  // it is then one student's archive, and judging it reports the cause
    }
  }

  // The entries `depth` folders down, sorted.
  Names list(const fs::path& root, const std::string& below, int depth, std::vector<Skipped>& skipped) const {
    std::error_code error;
    const fs::directory_iterator entries(root / below, error);
    if (error) throw base::FileError(root / below, error.value());
    Names names;
    for (const fs::path& path : std::set<fs::path>(begin(entries), end(entries))) {
      const std::string name = below + path.filename().string();
      const auto is_it = [&](const fs::path& own) { return fs::equivalent(own, path, error); };
      if (is_system_file(path.filename())) {
        skipped.push_back({name, "it is a hidden or system file"});
      } else if (std::ranges::any_of(options_.own_files, is_it)) {
        continue;
      } else if (depth > 0 && is_folder(path)) {
        std::ranges::copy(list(root, name + "/", depth - 1, skipped), std::back_inserter(names));
      } else {
        names.push_back(name);
      }
    }
    return names;
  }

  // An entry's name as text, which is the same whichever system wrote it.
  std::string text_of(const std::string& name) const {
    return base::composed(base::decode(name, options_.encoding, "the name " + name).text);
  }

  Names texts_of(Names names) const {
    for (std::string& name : names) name = text_of(name);
    return names;
  }

  // A site's layout is chosen only if at least half of the names fit it.
  std::pair<std::string, Readings> recognise(const fs::path& folder, const Names& entries) const {
    const Names names = texts_of(entries);
    if (!options_.pattern.empty()) {
      return {"pattern",
              read_patterned_names(names, base::composed(options_.pattern), course_.roster, course_.zone)};
    }
    const std::vector<std::pair<std::string, Readings>> sites{
        {"blackboard", read_blackboard_names(names, receipt_usernames(folder, entries), course_.zone)},
        {"moodle", read_moodle_names(names)},
        {"canvas", read_canvas_names(names, course_.roster)}};
    for (const auto& site : sites) {
      const bool fits = count_fitting(site.second) > 0 &&
                        2 * count_fitting(site.second) >= std::ssize(names) &&
                        (site.first != "canvas" || has_believable_users(site.second));
      if (options_.layout.empty() ? fits : options_.layout == site.first) return site;
    }
    return {"folder", Readings(names.size())};
  }

  static Receipt receipt_at(const fs::path& file) {
    std::error_code ignored;
    return fs::is_regular_file(file, ignored)
               ? parse_receipt(base::clean_text(base::read_file(file, 1 << 20)))
               : Receipt{};
  }

  Names receipt_usernames(const fs::path& folder, const Names& names) const {
    const Readings readings = read_blackboard_names(names, {}, course_.zone);
    Names usernames;
    for (std::size_t i = 0; i < names.size() && usernames.size() < 20; ++i) {
      if (readings[i] && readings[i]->is_receipt) usernames.push_back(receipt_at(folder / names[i]).username);
    }
    return usernames;
  }

  // A Blackboard receipt gives the student's name, and the true names of files that the download has mangled.
  void apply_receipts(const Names& names, Readings& readings) {
    const Names texts = texts_of(names);
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (!readings[i] || !readings[i]->is_receipt) continue;
      const Receipt receipt = receipt_at(download_.root / names[i]);
      const NameParts attempt = *readings[i];
      Sender& sender = sender_for(attempt.who);
      if (sender.person.name.empty()) sender.person.name = receipt.name;
      for (const auto& [stored, original] : receipt.files) {
        const auto found = std::ranges::find(texts, base::composed(stored));
        if (found == texts.end()) {
          sender.flags.push_back(
              {"download",
               fmt::format("The receipt lists {}, which is not in the download under that name.", stored)});
          continue;
        }
        auto& parts = readings[found - texts.begin()];
        if (parts && (parts->is_receipt || parts->who.id != attempt.who.id)) continue;
        parts = NameParts{.who = attempt.who,
                          .time = attempt.time,
                          .file = fs::path(base::replace_all(original, "\\", "/")).filename()};
      }
    }
  }

  Sender& sender_for(const Person& who) {
    const auto [found, is_new] = sender_index_.try_emplace({who.id, who.name}, download_.senders.size());
    if (is_new) download_.senders.push_back({.person = who});
    Sender& sender = download_.senders[found->second];
    if (!base::is_ascii(who.id + who.name)) sender.person.encoding_advice = download_.encoding_advice;
    return sender;
  }

  Sender& add(const std::string& name, const NameParts& parts) {
    Sender& sender = sender_for(parts.who);
    if (parts.in_doubt) {
      sender.flags.push_back(
          {"identity", fmt::format("The numbers in {} can be read in two ways; {} was taken for the user id.",
                                   name, parts.who.id)});
    }
    auto upload = std::ranges::find_if(sender.uploads, [&](const Upload& known) {
      return known.attempt.time == parts.time && known.attempt.number == parts.attempt;
    });
    if (upload == sender.uploads.end())
      upload = sender.uploads.insert(upload,
                                     {.attempt = {parts.time, parts.attempt}, .encoding = options_.encoding});
    upload->marked_late = upload->marked_late || parts.marked_late;
    upload->may_be_renamed = download_.layout == "canvas" && !parts.who.keys.empty();
    if (parts.is_receipt) return sender;
    const fs::path path = download_.root / name;
    const auto twin =
        std::ranges::find(upload->parts, model::without_canvas_suffix(parts.file),
                          [](const Part& part) { return model::without_canvas_suffix(part.name); });
    if (upload->may_be_renamed && twin != upload->parts.end()) {
      sender.flags.push_back(
          {"download", fmt::format("{} and {} may be two versions of one file, but are graded together. "
                                   "If so, remove the older.",
                                   twin->name, parts.file)});
    }
    upload->parts.push_back({path, parts.file.empty() ? path.filename().string() : parts.file});
    const auto damage = damaged_.lower_bound(path);
    if (damage != damaged_.end() && (damage->first / "").string().starts_with((path / "").string())) {
      upload->damage = damage->second;
    }
    return sender;
  }

  // Takes each entry's own name as its student's. student01.py and student01.pdf go to one student, but two
  // programs with one stem stay apart, because they may be two students'.
  void add_by_own_names(const Names& names) {
    const auto is_program = [&](const std::string& name) {
      return is_bundle(download_.root / name) || !languages_.present_in({{name, ""}}).empty();
    };
    std::map<std::string, Names> by_student;
    for (const std::string& name : names) {
      by_student[text_of(is_folder(download_.root / name) ? name : without_extension(name))].push_back(name);
    }
    for (const auto& [student, entries] : by_student) {
      const auto programs = std::ranges::count_if(entries, is_program);
      sender_index_.clear();  // an entry never joins an earlier sender who happens to have its name
      for (const std::string& name : entries) {
        if (programs == 0 && is_course_document(name)) {
          download_.skipped.push_back({name, "it is no program, and is not named like a student's"});
          continue;
        }
        if (programs > 1) sender_index_.clear();
        Sender& sender = add(name, {.who = {.id = programs > 1 ? text_of(name) : student}});
        if (programs > 1) {
          sender.flags.push_back({"identity", fmt::format("{} share one name; each is graded apart.",
                                                          base::join(entries, " and "))});
        }
        if (names.size() == 1 && download_.layout == "folder" && is_folder(download_.root / name)) {
          sender.flags.push_back(
              {"identity",
               fmt::format("{} is graded as one student. If it is the class, grade that folder.", name)});
        }
        if (download_.layout != "folder") {
          sender.flags.push_back(
              {"identity",
               fmt::format(
                   "{} is not named as the rest of the download is; it is graded as a student of its own.",
                   name)});
        }
      }
    }
  }

  const Course& course_;
  const DownloadOptions& options_;
  const model::Languages& languages_;
  Download download_;
  std::map<fs::path, std::string> damaged_;
  std::map<std::pair<std::string, std::string>, std::size_t> sender_index_;  // into download_.senders
};

}  // namespace

Download read_download(const fs::path& path, const Course& course, const DownloadOptions& options,
                       const model::Languages& languages) {
  return base::blaming<base::UserError>([&] { return DownloadReader(course, options, languages).read(path); },
                                        path);
}

void require_submissions(const Download& download, const fs::path& path) {
  if (!download.senders.empty()) return;
  const auto unfitting = std::ranges::find(download.skipped, kUnfitting, &Skipped::reason);
  throw base::UserError(
      fmt::format("{}: holds no submissions{}{}", path.string(),
                  unfitting == download.skipped.end()
                      ? ""
                      : " that fit the pattern; its first entry is " + base::quote(unfitting->file),
                  download.encoding_advice.empty() ? "" : ". " + download.encoding_advice));
}

}  // namespace judge::course
