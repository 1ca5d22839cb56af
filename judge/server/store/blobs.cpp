#include "judge/server/store/blobs.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <memory>

#include "judge/base/digest.hpp"

namespace judge::server {
namespace {

constexpr int kPartBytes = 2 << 20;

// A query would bring all of the value into memory.
void stream_bytes_of_row(Connection& db, const char* table, Id row, const base::Sink& take) {
  sqlite3_blob* opened = nullptr;
  db.check(sqlite3_blob_open(db.getHandle(), "main", table, "bytes", row, 0, &opened));
  const std::unique_ptr<sqlite3_blob, int (*)(sqlite3_blob*)> blob(opened, sqlite3_blob_close);
  std::string piece;
  for (int done = 0, size = sqlite3_blob_bytes(opened); done < size; done += kPartBytes) {
    piece.resize(std::min(kPartBytes, size - done));
    db.check(sqlite3_blob_read(opened, piece.data(), static_cast<int>(piece.size()), done));
    take(piece);
  }
}

}  // namespace

std::string blob_hash(std::string_view bytes) { return base::digest({bytes}); }

void put_blob(Connection& db, std::string_view hash, std::string_view bytes) {
  query(db, "INSERT OR IGNORE INTO blobs VALUES (?, ?)", hash, Bytes{bytes}).exec();
}

void put_blob_parts(Database& database, const std::string& hash, const fs::path& file) {
  if (blob_size(*database.read(), hash)) return;
  std::string part;
  int number = 0;
  const auto store = [&](std::size_t size) {
    database.write([&](Connection& db) {
      query(db, "INSERT OR IGNORE INTO blob_parts VALUES (?, ?, ?)", hash, number++,
            Bytes{std::string_view(part).substr(0, size)})
          .exec();
    });
    part.erase(0, size);
  };
  base::stream_file(file, [&](std::string_view piece) {
    for (part += piece; part.size() >= kPartBytes;) store(kPartBytes);
    return true;
  });
  store(part.size());
}

void drop_loose_parts(Connection& db) {
  db.exec("DELETE FROM blob_parts WHERE hash NOT IN (SELECT hash FROM blobs)");
}

std::optional<std::uint64_t> blob_size(Connection& db, std::string_view hash) {
  SQLite::Statement row = query(db,
                                "SELECT coalesce(nullif(length(bytes), 0), (SELECT sum(length(bytes)) FROM "
                                "blob_parts WHERE hash = ?1), 0) FROM blobs WHERE hash = ?1",
                                hash);
  return row.executeStep() ? std::optional(row.getColumn(0).getInt64()) : std::nullopt;
}

void stream_blob(Connection& db, std::string_view hash, const base::Sink& take) {
  SQLite::Statement whole = query(db, "SELECT rowid, length(bytes) FROM blobs WHERE hash = ?", hash);
  if (!whole.executeStep()) throw base::HostError("the database lacks the blob " + std::string(hash));
  if (whole.getColumn(1).getInt64() > 0)
    return stream_bytes_of_row(db, "blobs", whole.getColumn(0).getInt64(), take);
  SQLite::Statement parts = query(db, "SELECT rowid FROM blob_parts WHERE hash = ? ORDER BY number", hash);
  while (parts.executeStep()) stream_bytes_of_row(db, "blob_parts", parts.getColumn(0).getInt64(), take);
}

std::string load_blob(Connection& db, std::string_view hash) {
  std::string bytes;
  stream_blob(db, hash, [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

}  // namespace judge::server
