#include "judge/tools/verify/test_files.hpp"

#include <fmt/format.h>

#include <map>

#include "judge/base/encoding.hpp"
#include "judge/base/words.hpp"
#include "judge/model/pack/names.hpp"

namespace judge::tools {
namespace {

constexpr std::size_t kMostNamedFiles = 10;

// How a file was saved, where that is not the format's UTF-8 with LF.
struct Saving {
  bool utf16 = false;
  bool bom = false;
  bool carriage_returns = false;
};

Saving saving_of(const fs::path& file) {
  const base::Decoded start = base::decode(base::read_file(file, 64));
  Saving saving{.utf16 =
                    start.encoding == base::Encoding::utf16le || start.encoding == base::Encoding::utf16be};
  if (saving.utf16) return saving;
  saving.bom = start.had_bom;
  base::stream_file(file, [&](std::string_view piece) {
    saving.carriage_returns = piece.find('\r') != std::string_view::npos;
    return !saving.carriage_returns;
  });
  return saving;
}

class FileSurvey {
 public:
  explicit FileSurvey(const model::Pack& pack)
      : pack_(pack), compared_(std::holds_alternative<model::DefaultComparison>(pack.checking)) {}

  void look_at(const model::TestCase& test) {
    // A built-in oracle decodes its input, and reads no answer.
    if (test.is_static || model::oracle_of(pack_.checking) != nullptr) return;
    look_at_saving(test.input, false);
    for (const fs::path& file : model::pack_entries(test.files)) {
      if (file.extension() == ".txt" || file.extension() == ".csv") look_at_saving(file, false);
    }
    if (test.answer.empty()) return;
    look_at_saving(test.answer, compared_);
    if (!model::is_interactive(pack_.checking)) look_at_size(test);
  }

  Words warnings() const {
    Words all;
    for (auto [cause, files] : files_by_cause_) {
      const std::size_t more = files.size() - std::min(files.size(), kMostNamedFiles);
      files.resize(files.size() - more);
      all.push_back(fmt::format("{}{}: {}", base::join(files, ", "),
                                more > 0 ? fmt::format(" and {} more", more) : "", cause));
    }
    return all;
  }

 private:
  void add(const fs::path& file, const std::string& cause) {
    files_by_cause_[cause].push_back(file.lexically_relative(pack_.root));
  }

  // The default comparison forgives a BOM and CRLF in an answer. Programs get every other file byte for byte.
  void look_at_saving(const fs::path& file, bool forgiven) {
    const Saving saving = saving_of(file);
    if (saving.utf16)
      add(file, "saved as UTF-16, with which a right program fails; save as UTF-8 without a BOM");
    if (forgiven) return;
    if (saving.bom)
      add(file,
          "saved with a byte-order mark (BOM), which a program reads as data; save as UTF-8 without one");
    if (saving.carriage_returns)
      add(file,
          "saved with CRLF or CR line ends, whose carriage returns a program reads as data; save with "
          "LF");
  }

  void look_at_size(const model::TestCase& test) {
    const std::uintmax_t size = fs::file_size(test.answer);
    if (size > pack_.limits.output) {
      add(test.answer,
          fmt::format("the answer is larger than the output limit of {}, so a program that prints "
                      "it gets OLE; raise limits.output in problem.yaml",
                      base::format_bytes(pack_.limits.output)));
    }
    const fs::path output = fs::path(test.input).replace_extension(".out");
    if (size == 0 && compared_ && fs::is_regular_file(output) && fs::file_size(output) > 0)
      add(test.answer,
          "the answer is empty, but the .out file beside it is not; if that is the answer, rename it");
  }

  const model::Pack& pack_;
  bool compared_;
  std::map<std::string, Words> files_by_cause_;
};

}  // namespace

Words test_file_warnings(const model::Pack& pack) {
  FileSurvey survey(pack);
  for (const model::TestCase& test : pack.tests) survey.look_at(test);
  return survey.warnings();
}

}  // namespace judge::tools
