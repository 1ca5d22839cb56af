// The steps of load_pack, in order. Each fills in its part of the pack, or throws PackError.
#pragma once

#include "judge/model/pack/names.hpp"
#include "judge/model/pack/pack.hpp"
#include "judge/model/pack/yaml.hpp"

namespace judge::model {

// Refuses or warns of each link that leads nowhere or outside the pack.
void check_links(Pack& pack);

// Reads problem.yaml, and finds the pack's programs.
void read_metadata(Pack& pack);

// Reads judge.json, and returns it.
json::value read_settings(Pack& pack);

// Reads a suite of unit tests, which takes the place of data/. `fields` are judge.json's for it.
void read_suite(Pack& pack, const base::Fields& fields, TestData data);

// Reads data/.
void read_test_data(Pack& pack);

// Marks the tests of the groups that are run under a memory checker.
void mark_memory_checks(Pack& pack);

// Works out the most that each group of a legacy pack can score.
void settle_legacy_maxima(const Pack& pack, TestNode& node);

// Adds a warning, unless the pack has it already. Paths in it become relative to the pack's root.
enum class Bearing { none, on_scores };
void warn(Pack& pack, const std::string& warning, Bearing bearing = Bearing::none);

// Removes a key of the newer format from a legacy pack's map, with a warning that names the `likely` key.
void ignore_newer_key(Pack& pack, Yaml& map, const std::string& key, const std::string& likely);

// The first of these below the pack's root that exists, or else the first.
fs::path first_existing(const Pack& pack, const Words& names);

}  // namespace judge::model
