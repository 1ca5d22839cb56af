// The settings that a generated test has, or would have: they are known before any of data/ is written.
#pragma once

#include <mutex>

#include "judge/model/generators/rules.hpp"

namespace judge::model {

// Thread-safe. Its methods throw PackError.
class CaseSettings {
 public:
  CaseSettings(Pack pack, const GeneratorRules& rules);

  // A test of this name, with its groups' settings and no files.
  TestCase of(const std::string& name);

  // The same, with the files in `folder` that are named as a generator names them.
  TestCase of(const std::string& name, const fs::path& folder);

 private:
  const TestCase& of_group(const std::string& path);

  Pack pack_;  // a copy, because reading settings adds to a pack's warnings
  Files group_files_;
  std::mutex mutex_;
  std::map<std::string, TestCase> groups_;
};

}  // namespace judge::model
