// Uploads and packs, by the hash of their bytes. A pack can be too large for memory, and for one transaction
// that others must wait for, so it is stored in parts.
#pragma once

#include "judge/base/files.hpp"
#include "judge/server/store/database.hpp"

namespace judge::server {

std::string blob_hash(std::string_view bytes);

// Does nothing if that hash is there already.
void put_blob(Connection& db, std::string_view hash, std::string_view bytes);

// Stores a file's bytes, each part in a transaction of its own. They become a blob once put_blob is called
// with the same hash and no bytes.
void put_blob_parts(Database& database, const std::string& hash, const fs::path& file);

// Drops the parts that never became a blob. Nobody may be storing any meanwhile.
void drop_loose_parts(Connection& db);

std::optional<std::uint64_t> blob_size(Connection& db, std::string_view hash);

// These two need a blob that exists.
void stream_blob(Connection& db, std::string_view hash, const base::Sink& take);
std::string load_blob(Connection& db, std::string_view hash);

}  // namespace judge::server
