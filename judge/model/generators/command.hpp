// A generator's command, as generators.yaml writes it: "tree.py --n 12 {seed}".
#pragma once

#include <cstdint>
#include <string>

#include "judge/base/aliases.hpp"

namespace judge::model {

struct GeneratorCommand {
  // Splits the text as a shell would. Throws PackError with the rest of a sentence about the command.
  static GeneratorCommand parse(const std::string& text);

  bool uses_seed() const;

  // " Did you mean {seed}?" if an argument is nearly a placeholder; otherwise nothing.
  std::string misspelt_placeholder() const;

  // The arguments, with {seed} and {name} filled in.
  Words arguments_for(std::uint32_t seed) const;

  // The command as a shell takes it: with that seed, or with a bare {seed}.
  std::string text_for(std::uint32_t seed) const;
  std::string text() const;

  bool operator==(const GeneratorCommand&) const = default;

  std::string program;  // a file or folder in generators/, or a key of `generators`
  Words arguments;      // each {seed:N} has become {seed}
};

// What a generator calls the files that it writes, before their endings.
inline constexpr const char* kGeneratedName = "testcase";

}  // namespace judge::model
