// The tables, as the list of migrations that make them. PRAGMA user_version counts those applied.
#pragma once

#include <span>

#include "judge/base/aliases.hpp"
#include "judge/server/store/sqlite.hpp"

namespace judge::server {

// Applies the steps that the database lacks, all or none. Throws UserError if the database has had
// more steps than are given.
void migrate(Connection& db, std::span<const char* const> steps, const fs::path& file);

// Sets the connection up for durable writes, and migrates to this judge's schema.
void prepare_schema(Connection& db, const fs::path& file);

}  // namespace judge::server
