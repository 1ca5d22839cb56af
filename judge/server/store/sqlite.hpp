// What the store adds to SQLiteCpp: our types as parameters, and our errors.
#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "judge/base/aliases.hpp"
#include "judge/base/error.hpp"

namespace judge::server {

using Id = std::int64_t;

// Only one thread at a time may use a connection. Its methods throw SQLite::Exception.
using Connection = SQLite::Database;

Connection open_connection(const fs::path& file);

// The disk had no room for a write. Nothing of that transaction was stored.
struct DiskFull : base::HostError {
  using base::HostError::HostError;
};

// Throws the error again as DiskFull or HostError, with the file's name.
[[noreturn]] void throw_store_error(const SQLite::Exception& error, const fs::path& file);

// A parameter that is stored as a blob.
struct Bytes {
  std::string_view bytes;
};

template <class Value>
void bind_value(SQLite::Statement& statement, int index, const Value& value) {
  if constexpr (std::is_integral_v<Value>) {
    statement.bind(index, static_cast<std::int64_t>(value));
  } else if constexpr (std::is_floating_point_v<Value>) {
    statement.bind(index, value);
  } else if constexpr (std::is_same_v<Value, Bytes>) {
    // SQLite takes a null pointer for NULL, whatever the length.
    statement.bind(index, value.bytes.empty() ? "" : value.bytes.data(),
                   static_cast<int>(value.bytes.size()));
  } else if constexpr (requires { value.has_value(); }) {
    if (value) bind_value(statement, index, *value);
  } else {
    statement.bind(index, std::string(value));
  }
}

// The statement with a value for each `?`. An empty optional is NULL.
template <class... Values>
SQLite::Statement query(Connection& db, const std::string& sql, const Values&... values) {
  SQLite::Statement statement(db, sql);
  [[maybe_unused]] int index = 0;
  (bind_value(statement, ++index, values), ...);
  return statement;
}

// The first column of the first row: 0, or none, if there is no row.
std::int64_t first_integer(SQLite::Statement statement);
std::optional<std::string> first_text(SQLite::Statement statement);

std::optional<double> optional_real(const SQLite::Column& column);

template <class Row>
std::optional<Row> first_of(std::vector<Row> rows) {
  if (rows.empty()) return std::nullopt;
  return std::move(rows.front());
}

}  // namespace judge::server
