#include "judge/base/files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "judge/base/digest.hpp"
#include "judge/base/encoding.hpp"
#include "judge/base/error.hpp"

namespace judge::base {

Stream open_stream(const fs::path& file, const char* mode) {
  Stream stream(std::fopen(file.c_str(), (std::string(mode) + "e").c_str()), std::fclose);
  if (stream) std::setvbuf(stream.get(), nullptr, _IONBF, 0);  // callers move large pieces
  return stream;
}

bool write_bytes(const Stream& stream, std::string_view bytes) {
  return bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), stream.get()) == bytes.size();
}

void stream_file(const fs::path& file, const std::function<bool(std::string_view)>& take) {
  const Stream stream = open_stream(file, "r");
  if (!stream) throw FileError(file, errno);
  std::array<char, 65536> buffer;
  while (std::feof(stream.get()) == 0) {
    const std::size_t got = std::fread(buffer.data(), 1, buffer.size(), stream.get());
    if (std::ferror(stream.get()) != 0) throw FileError(file, errno);
    if (got > 0 && !take({buffer.data(), got})) return;
  }
}

std::string read_file(const fs::path& file, std::size_t most) {
  std::string bytes;
  stream_file(file, [&](std::string_view piece) {
    bytes.append(piece.substr(0, most - bytes.size()));
    return bytes.size() < most;
  });
  return bytes;
}

std::string read_text(const fs::path& file) { return clean_text(read_file(file)); }

std::string read_user_file(const fs::path& file, std::size_t most) {
  return blaming<UserError>([&] { return read_file(file, most); });
}

void write_file(const fs::path& file, std::string_view bytes) {
  std::error_code ignored;  // what goes wrong here shows again, with its cause, when the file is opened
  if (file.has_parent_path()) fs::create_directories(file.parent_path(), ignored);
  const bool in_place = fs::is_other(file, ignored);
  const fs::path draft = in_place ? file : file.parent_path() / (".draft-" + random_hex(8));
  const Stream stream = open_stream(draft, in_place ? "w" : "wx");
  if (stream && write_bytes(stream, bytes) && (in_place || ::rename(draft.c_str(), file.c_str()) == 0)) {
    return;
  }
  const std::string cause = std::strerror(errno);
  if (!in_place) ::unlink(draft.c_str());
  throw HostError(fmt::format("cannot write {}: {}", file.string(), cause));
}

Files read_tree(const fs::path& folder) {
  Files files;
  if (!fs::is_directory(folder)) return files;
  for (const auto& entry :
       fs::recursive_directory_iterator(folder, fs::directory_options::follow_directory_symlink)) {
    if (entry.is_regular_file()) files[entry.path().lexically_relative(folder)] = read_file(entry.path());
  }
  return files;
}

void write_tree(const fs::path& folder, const Files& files) {
  fs::create_directories(folder);
  for (const auto& [name, bytes] : files) write_file(folder / name, bytes);
}

std::uint64_t total_size(const Files& files) {
  std::uint64_t size = 0;
  for (const auto& [name, bytes] : files) size += bytes.size();
  return size;
}

std::string drop_largest(Files& files) {
  return files
      .extract(std::ranges::max_element(files, {}, [](const auto& file) { return file.second.size(); }))
      .key();
}

void write_streamed(const fs::path& file, const std::function<void(const Sink&)>& produce) {
  const auto require = [&](bool done) {
    if (!done) throw HostError(fmt::format("cannot write {}: {}", file.string(), std::strerror(errno)));
  };
  const Stream out = open_stream(file, "w");
  require(out != nullptr);
  produce([&](std::string_view piece) { require(write_bytes(out, piece)); });
  require(std::fflush(out.get()) == 0);
}

}  // namespace judge::base
