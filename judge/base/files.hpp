// Whole files, and trees of them.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace judge {

namespace fs = std::filesystem;

// Contents by relative path, with '/' between folders.
using Files = std::map<std::string, std::string>;

// At most `most` bytes from the start. Throws UserError.
std::string read_file(const fs::path& file, std::size_t most = std::string::npos);

// The file as UTF-8 with LF line ends, however it was saved. Throws UserError.
std::string read_text(const fs::path& file);

// Passes the file to `take` piece by piece, until its end or until `take` returns false. Throws UserError.
void stream_file(const fs::path& file, const std::function<bool(std::string_view)>& take);

// Replaces the file atomically, making its folders; a device or pipe is written in place. Throws HostError.
void write_file(const fs::path& file, std::string_view bytes);

// Every regular file below `folder`, links followed. For trusted folders; none if it does not exist.
Files read_tree(const fs::path& folder);
void write_tree(const fs::path& folder, const Files& files);

// A new private folder, removed with its contents on destruction.
class TempDir {
 public:
  explicit TempDir(const fs::path& parent = fs::temp_directory_path());
  TempDir(TempDir&& other) noexcept;
  TempDir& operator=(TempDir&& other) noexcept;
  ~TempDir();
  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace judge
