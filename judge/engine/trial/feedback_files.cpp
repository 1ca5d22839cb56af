#include "judge/engine/trial/feedback_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "judge/base/digest.hpp"
#include "judge/base/encoding.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/files.hpp"
#include "judge/base/words.hpp"
#include "judge/model/error.hpp"

namespace judge::engine {
namespace {

constexpr std::size_t kMostReasonBytes = 64;
constexpr std::size_t kMostHintBytes = 4096;

std::string bytes_of(const fs::path& file, std::size_t most) {
  if (fs::is_directory(file)) throw model::PackError(file.filename().string() + " is a folder; write a file");
  return fs::exists(file) ? base::read_file(file, most) : "";
}

}  // namespace

std::string reason_in(const fs::path& folder) {
  std::string word(base::trim(base::clean_text(bytes_of(folder / kReasonFile, 1024))));
  const auto fits = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '-';
  };
  if (word.size() > kMostReasonBytes || !std::ranges::all_of(word, fits)) {
    throw model::PackError(
        fmt::format("{} holds {}. Write one word of up to {} letters, digits, `_` and `-`, such as "
                    "too_many_moves, and put sentences in teammessage.txt",
                    kReasonFile, base::quote(word, 60), kMostReasonBytes));
  }
  // The judge, and programs that read its results, act on these.
  const auto* own = std::ranges::find(model::kJudgeReasons, word, &model::ReasonRow::word);
  if (own != model::kJudgeReasons.end() &&
      (own->verdict == model::Verdict::JE || own->verdict == model::Verdict::CE ||
       own->verdict == model::Verdict::AC)) {
    throw model::PackError(
        fmt::format("{} holds {}, which is the judge's own reason for {}; choose another word", kReasonFile,
                    word, model::verdict_code(*own->verdict)));
  }
  return word;
}

std::string hint_in(const fs::path& folder) {
  const std::string bytes = bytes_of(folder / kHintFile, kMostHintBytes + 1);
  if (bytes.size() > kMostHintBytes) {
    throw model::PackError(
        fmt::format("{} has more than {} bytes; shorten it, and put details in teammessage.txt", kHintFile,
                    kMostHintBytes));
  }
  std::string hint(base::trim(base::clean_text(bytes)));
  if (hint.find('\0') != std::string::npos)
    throw model::PackError(fmt::format("{} has a NUL byte; write plain text", kHintFile));
  return hint;
}

model::Frames frames_in(const fs::path& folder, std::size_t most_bytes, bool stopped) {
  std::string text = bytes_of(folder / model::kFramesFile, std::string::npos);
  if (stopped) text.resize(text.rfind('\n') + 1);
  return model::read_frames(text, most_bytes);
}

void add_images(const fs::path& folder, std::size_t most_bytes, model::TestResult& result) {
  static const Files types{{".png", "png"}, {".jpg", "jpeg"}, {".jpeg", "jpeg"}, {".svg", "svg+xml"}};
  std::vector<fs::path> files(fs::directory_iterator(folder), {});
  // teamimage-2 comes before teamimage-10.
  std::ranges::sort(files, {},
                    [](const fs::path& file) { return std::pair(file.stem().string().size(), file); });
  for (const auto& [name, images] :
       {std::pair("teamimage", &result.team_images), {"judgeimage", &result.judge_images}}) {
    std::size_t bytes = 0;
    std::size_t left_out = 0;
    for (const fs::path& file : files) {
      const std::string stem = file.stem();
      if (stem.substr(0, stem.find('-')) != name || !types.contains(file.extension()) ||
          !fs::is_regular_file(file))
        continue;
      bytes += fs::file_size(file);
      if (bytes > most_bytes) ++left_out;
      if (bytes <= most_bytes)
        images->push_back("data:image/" + types.at(file.extension()) + ";base64," +
                          base::base64(base::read_file(file)));
    }
    if (left_out == 0) continue;
    result.judge_message += fmt::format(
        "{}Left out {}: this result keeps up to {} of them.", result.judge_message.empty() ? "" : "\n",
        base::counted(left_out, fmt::format("{} file", name)), base::format_bytes(most_bytes));
  }
}

}  // namespace judge::engine
