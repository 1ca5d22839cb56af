// The folders and sockets that the sandbox's tests set up for themselves.
#pragma once

#include <gmock/gmock.h>
#include <sys/socket.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <string>

#include "sandbox/syscall.hpp"

namespace sandbox {

namespace fs = std::filesystem;

// Text by relative path.
using Contents = std::map<std::string, std::string>;

// A new folder that only its owner may enter. It is removed without the code under test.
class TestFolder {
 public:
  explicit TestFolder(const Contents& files = {}) {
    std::string name = fs::temp_directory_path() / "judge-test-XXXXXX";
    must(::mkdtemp(name.data()) == nullptr ? -1 : 0, "make", name);
    path_ = name;
    for (const auto& [file, text] : files) write(file, text);
  }
  TestFolder(const TestFolder&) = delete;
  TestFolder& operator=(const TestFolder&) = delete;
  ~TestFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  const fs::path& path() const { return path_; }
  fs::path operator/(const std::string& name) const { return path_ / name; }
  Fd open() const { return open_folder(path_); }

  void write(const std::string& name, const std::string& text) const {
    fs::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name) << text;
  }

 private:
  fs::path path_;
};

inline std::string text_of(const fs::path& path) {
  std::ifstream file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

// Everything below the folder but the folders. A link or a FIFO is given as "(special)".
inline Contents contents_of(const fs::path& folder) {
  Contents contents;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const fs::file_status status = entry.symlink_status();
    if (fs::is_directory(status)) continue;
    contents[entry.path().lexically_relative(folder)] =
        fs::is_regular_file(status) ? text_of(entry.path()) : "(special)";
  }
  return contents;
}

// A connection of the kind that joins the judge to its launcher.
struct SocketPair {
  SocketPair() {
    std::array<int, 2> ends{};
    must(::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), "make a socket pair");
    judge.reset(ends[0]);
    launcher.reset(ends[1]);
  }
  Fd judge;
  Fd launcher;
};

inline auto throws_error(const std::string& words) {
  return testing::ThrowsMessage<Error>(testing::HasSubstr(words));
}

}  // namespace sandbox
