#include "judge/server/store/sqlite.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

namespace judge::server {
namespace {

constexpr int kBusyMillis = 30'000;  // `judge user` may write while the daemon does

}  // namespace

Connection open_connection(const fs::path& file) {
  return {file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE | SQLite::OPEN_NOMUTEX, kBusyMillis};
}

void throw_store_error(const SQLite::Exception& error, const fs::path& file) {
  const std::string message = fmt::format("{}: {}", file.string(), error.what());
  // A quota, or a limit on a file's size, shows as a failed write.
  const int code = error.getExtendedErrorCode();
  if (code == SQLITE_FULL || code == SQLITE_IOERR_WRITE || code == SQLITE_IOERR_SHMSIZE)
    throw DiskFull(message + "; make room on its disk");
  throw base::HostError(message);
}

std::int64_t first_integer(SQLite::Statement statement) {
  return statement.executeStep() ? statement.getColumn(0).getInt64() : 0;
}

std::optional<std::string> first_text(SQLite::Statement statement) {
  return statement.executeStep() ? std::optional(statement.getColumn(0).getString()) : std::nullopt;
}

std::optional<double> optional_real(const SQLite::Column& column) {
  return column.isNull() ? std::nullopt : std::optional(column.getDouble());
}

}  // namespace judge::server
