#include "judge/server/store/sqlite.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

namespace judge::server {
namespace {

constexpr int kBusyMillis = 30'000;  // `judge user` writes beside the daemon

[[noreturn]] void throw_sqlite_error(sqlite3* handle) {
  const int code = sqlite3_extended_errcode(handle);
  const char* file = sqlite3_db_filename(handle, "main");
  const std::string message = fmt::format("{}: {}", file != nullptr ? file : "", sqlite3_errmsg(handle));
  // A quota, or a limit on a file's size, shows as a failed write.
  if (code == SQLITE_FULL || code == SQLITE_IOERR_WRITE || code == SQLITE_IOERR_SHMSIZE) {
    throw DiskFull(message + "; make room on its disk");
  }
  throw HostError(message);
}

struct Binder {
  sqlite3_stmt* statement;
  int index;

  // SQLite takes a null pointer for NULL, whatever the length.
  static const char* start(std::string_view text) { return text.empty() ? "" : text.data(); }

  int operator()(std::monostate /*null*/) const { return sqlite3_bind_null(statement, index); }
  int operator()(std::int64_t number) const { return sqlite3_bind_int64(statement, index, number); }
  int operator()(double number) const { return sqlite3_bind_double(statement, index, number); }
  int operator()(std::string_view text) const {
    return sqlite3_bind_text64(statement, index, start(text), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
  }
  int operator()(Bytes blob) const {
    return sqlite3_bind_blob64(statement, index, start(blob.bytes), blob.bytes.size(), SQLITE_TRANSIENT);
  }
};

}  // namespace

Rows::Rows(sqlite3_stmt* statement) : statement_(statement, sqlite3_finalize) {}

bool Rows::next() {
  const int status = sqlite3_step(statement_.get());
  if (status != SQLITE_ROW && status != SQLITE_DONE) throw_sqlite_error(sqlite3_db_handle(statement_.get()));
  return status == SQLITE_ROW;
}

bool Rows::is_null(int column) const { return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL; }
std::int64_t Rows::integer(int column) const { return sqlite3_column_int64(statement_.get(), column); }

std::string Rows::text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return bytes != nullptr ? std::string(bytes, sqlite3_column_bytes(statement_.get(), column)) : "";
}

std::optional<double> Rows::real(int column) const {
  if (is_null(column)) return std::nullopt;
  return sqlite3_column_double(statement_.get(), column);
}

Connection::Connection(const fs::path& file) : handle_(nullptr, sqlite3_close_v2) {
  sqlite3* handle = nullptr;
  const int status = sqlite3_open_v2(
      file.c_str(), &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
  handle_.reset(handle);
  if (status != SQLITE_OK) throw HostError(fmt::format("{}: {}", file.string(), sqlite3_errstr(status)));
  sqlite3_busy_timeout(handle, kBusyMillis);
}

Rows Connection::query(const std::string& sql, const Parameters& parameters) {
  sqlite3_stmt* statement = nullptr;
  if (sqlite3_prepare_v2(handle_.get(), sql.c_str(), -1, &statement, nullptr) != SQLITE_OK) {
    throw_sqlite_error(handle_.get());
  }
  Rows rows(statement);
  int index = 0;
  for (const Parameter& parameter : parameters) {
    if (std::visit(Binder{statement, ++index}, parameter.value) != SQLITE_OK)
      throw_sqlite_error(handle_.get());
  }
  return rows;
}

std::int64_t Connection::integer(const std::string& sql, const Parameters& parameters) {
  Rows rows = query(sql, parameters);
  return rows.next() ? rows.integer(0) : 0;
}

std::optional<std::string> Connection::text(const std::string& sql, const Parameters& parameters) {
  Rows rows = query(sql, parameters);
  if (!rows.next()) return std::nullopt;
  return rows.text(0);
}

std::int64_t Connection::run(const std::string& sql, const Parameters& parameters) {
  query(sql, parameters).next();
  return sqlite3_changes64(handle_.get());
}

Id Connection::insert(const std::string& sql, const Parameters& parameters) {
  run(sql, parameters);
  return sqlite3_last_insert_rowid(handle_.get());
}

void Connection::script(const std::string& sql) {
  if (sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
    throw_sqlite_error(handle_.get());
  }
}

bool Connection::in_transaction() const { return sqlite3_get_autocommit(handle_.get()) == 0; }

void Connection::roll_back() noexcept {
  if (in_transaction()) sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

}  // namespace judge::server
