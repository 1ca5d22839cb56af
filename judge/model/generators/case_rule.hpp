// Reads one test's entry in generators.yaml. Each function throws PackError with the line and the fix.
#pragma once

#include "judge/model/generators/rules.hpp"

namespace judge::model {

// What a folder passes down to its tests.
struct CaseDefaults {
  // With the keys that this folder or test gives.
  CaseDefaults with(const Yaml& yaml) const;

  std::optional<std::string> solution;
  std::string salt;
  std::string variant_seed;
  int tries = 1;
};

// One of the tests that an entry with `count` stands for.
struct Count {
  std::int64_t value = 1;
  std::string suffix;  // of the test's name
};

// The keys that only a test has.
Words case_rule_keys();

// Whether the entry is a test, and not a folder.
bool is_case_rule(const Yaml& yaml);

std::vector<Count> counts_of(const Yaml& yaml);

CaseRule read_case_rule(const Pack& pack, const std::string& name, const Yaml& entry, std::int64_t count,
                        const CaseDefaults& inherited);

// The path in its normal form. It must not lead out of the pack.
std::string path_in_pack(const std::string& path, const Yaml& at);

}  // namespace judge::model
