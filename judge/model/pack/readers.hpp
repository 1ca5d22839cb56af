// The steps of load_pack, in order. Each fills in its part of the pack, or throws PackError.
#pragma once

#include "judge/model/pack/pack.hpp"

namespace judge::model {

// Reads problem.yaml, and finds the pack's programs. Returns the flags that go to every output validator.
Words read_metadata(Pack& pack);

// Reads judge.json.
void read_settings(Pack& pack);

// Reads data/.
void read_test_data(Pack& pack, const Words& validator_flags);

// Works out the most that each group of a legacy pack can score.
void settle_legacy_maxima(const Pack& pack, TestNode& node);

// A folder's entries in order, less those that the format ignores. None if there is no such folder.
std::vector<fs::path> pack_entries(const fs::path& folder);

// The first of these below the pack's root that exists, or else the first.
fs::path first_existing(const Pack& pack, const Words& names);

}  // namespace judge::model
