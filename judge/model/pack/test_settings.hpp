// The YAML files in data/: which keys each may have, and what they say of how a test is run.
#pragma once

#include "judge/model/pack/pack.hpp"
#include "judge/model/pack/yaml.hpp"

namespace judge::model {

// Whether groups are scored by the legacy rules, as they are in some packs of the draft format.
bool uses_legacy_groups(const Pack& pack);

// The settings of the group or test at this path below data/, with constants replaced and keys checked.
// Absent if there is no such file. Both add to the pack's warnings, and throw PackError.
Yaml read_group_settings(Pack& pack, const std::string& path);
Yaml read_test_settings(Pack& pack, const std::string& name);

// A test's settings from this text, checked in the same way. `file` is named in errors.
Yaml parse_test_settings(const Pack& pack, const std::string& text, const fs::path& file);

// Throws PackError if the default comparison cannot take these arguments, and warns if nothing reads them.
void check_validator_arguments(Pack& pack, const Words& arguments, const Yaml& at);

// Sets what a group's or a test's settings say of a test.
void apply_test_settings(Pack& pack, TestCase& test, const Yaml& yaml);

}  // namespace judge::model
