// Whole files, and trees of them.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "judge/base/aliases.hpp"
#include "judge/base/temp_dir.hpp"

namespace judge::base {

// The readers throw FileError, which is a HostError. For a user's or a pack's files,
// see `blaming` in error.hpp.

// At most `most` bytes from the start.
std::string read_file(const fs::path& file, std::size_t most = std::string::npos);

// The file as UTF-8 with LF line ends, however it was saved.
std::string read_text(const fs::path& file);

// Passes the file to `take` piece by piece, until its end or until `take` returns false.
void stream_file(const fs::path& file, const std::function<bool(std::string_view)>& take);

// A file that the user named: a wrong path is a UserError.
std::string read_user_file(const fs::path& file, std::size_t most = std::string::npos);

// Replaces the file atomically, making its folders; a device or pipe is written in place. Throws HostError.
void write_file(const fs::path& file, std::string_view bytes);

// Takes a long text piece by piece.
using Sink = std::function<void(std::string_view piece)>;

// Writes a new file from the pieces that `produce` passes on. Throws HostError.
void write_streamed(const fs::path& file, const std::function<void(const Sink&)>& produce);

// Every regular file below `folder`, or none if it does not exist. Links are followed, so use
// it only on trusted folders.
Files read_tree(const fs::path& folder);
void write_tree(const fs::path& folder, const Files& files);

std::uint64_t total_size(const Files& files);

// Removes the largest of the files, of which there must be one, and returns its name.
std::string drop_largest(Files& files);

// A C stream that closes itself, and that no child process inherits. open_stream returns null,
// with errno set, if it fails.
using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
Stream open_stream(const fs::path& file, const char* mode);

// False, with errno set, unless all was written.
bool write_bytes(const Stream& stream, std::string_view bytes);

}  // namespace judge::base
