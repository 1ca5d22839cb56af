// Waits for a person to save their work.
#pragma once

#include <stop_token>

#include "judge/base/aliases.hpp"

namespace judge::tools {

// It polls, because change notices do not come from network drives, or from Windows drives under WSL.
class SaveWatch {
 public:
  // In a folder, litter such as an editor's swap files does not count. Nor do the `ignored` files.
  SaveWatch(std::vector<fs::path> paths, const std::vector<fs::path>& ignored);

  // Returns once the files differ from the last call's, or from the start, and have stopped changing. Throws
  // Interrupted once a stop is requested.
  void wait(const std::stop_token& stop);

 private:
  std::string stamp() const;

  std::vector<fs::path> paths_;
  std::vector<fs::path> ignored_;
  std::string seen_;
};

}  // namespace judge::tools
