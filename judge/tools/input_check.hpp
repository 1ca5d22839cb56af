// Holds inputs to a pack's input validators, or to its built-in oracle's reader.
#pragma once

#include "judge/engine/engine.hpp"

namespace judge::tools {

// Thread-safe.
class InputCheck {
 public:
  // Builds the validators. The pack must outlive the check.
  InputCheck(engine::Engine& engine, const model::Pack& pack);

  const Words& errors() const { return errors_; }      // of the validators that do not build
  const Words& warnings() const { return warnings_; }  // of those that cannot run here, or that there is none

  bool has_validators() const { return !validators_.empty(); }
  bool is_whole() const { return has_validators() && validators_.size() == pack_.input_validators.size(); }

  // Why the input is not valid, or nothing. `shown` stands for its path.
  std::string complaint_about(const model::TestCase& test, const std::string& shown) const;

  // The same, but an input that has passed is remembered in the cache.
  std::string cached_complaint_about(const model::TestCase& test, const std::string& shown) const;

 private:
  std::string run(const engine::Executable& validator, const model::TestCase& test,
                  const Words& arguments) const;

  engine::Resources& resources_;
  const model::Pack& pack_;
  std::vector<std::pair<fs::path, engine::Executable>> validators_;
  Words errors_;
  Words warnings_;
};

}  // namespace judge::tools
