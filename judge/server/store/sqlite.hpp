// One SQLite connection, for one thread at a time.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "judge/base/error.hpp"
#include "judge/base/files.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace judge::server {

using Id = std::int64_t;

// A write found no room. Nothing of its transaction was stored.
struct DiskFull : HostError {
  using HostError::HostError;
};

struct Bytes {
  std::string_view bytes;
};

// What fills one `?`.
struct Parameter {
  Parameter(std::integral auto number) : value(static_cast<std::int64_t>(number)) {}
  Parameter(double number) : value(number) {}
  Parameter(std::string_view text) : value(text) {}
  Parameter(const std::string& text) : value(std::string_view(text)) {}
  Parameter(Bytes bytes) : value(bytes) {}
  template <class Value>
  Parameter(const std::optional<Value>& maybe) {
    if (maybe) value = Parameter(*maybe).value;
  }

  std::variant<std::monostate, std::int64_t, double, std::string_view, Bytes> value;
};
using Parameters = std::vector<Parameter>;

class Rows {
 public:
  explicit Rows(sqlite3_stmt* statement);

  bool next();
  bool is_null(int column) const;
  std::int64_t integer(int column) const;  // 0 for NULL
  std::string text(int column) const;      // or a blob's bytes; empty for NULL
  std::optional<double> real(int column) const;

 private:
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

// Every call throws HostError, or DiskFull.
class Connection {
 public:
  explicit Connection(const fs::path& file);

  Rows query(const std::string& sql, const Parameters& parameters = {});
  std::int64_t integer(const std::string& sql, const Parameters& parameters = {});  // 0 without a row
  std::optional<std::string> text(const std::string& sql, const Parameters& parameters = {});
  std::int64_t run(const std::string& sql, const Parameters& parameters = {});  // the rows changed
  Id insert(const std::string& sql, const Parameters& parameters);
  void script(const std::string& sql);

  bool in_transaction() const;
  void roll_back() noexcept;

 private:
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

template <class Row>
std::optional<Row> first_of(std::vector<Row> rows) {
  if (rows.empty()) return std::nullopt;
  return std::move(rows.front());
}

}  // namespace judge::server
