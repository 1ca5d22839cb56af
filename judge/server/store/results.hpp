// Each submission's result. It is stored twice: whole and compressed, for whoever reads it, and as an
// outline, for marking. The outline has only what scores follow from. Many results share one, so marking
// scores each outline once.
#pragma once

#include "judge/model/result/result.hpp"
#include "judge/server/store/sqlite.hpp"

namespace judge::server {

struct StoredResult {
  std::string outline;  // JSON
  std::string outline_hash;
  std::string packed;
};

StoredResult stored_form(const model::Result& result);

// Stores a submission's first result.
void put_result(Connection& db, Id submission, const model::Result& result, std::string_view pack_version);

// The submission must have a result.
model::Result load_result(Connection& db, Id submission);
model::Result load_outline(Connection& db, Id submission);

// Schema 1 kept a result as plain JSON, which serves as both forms, but slowly. The first function finds the
// next submission with such a result, or 0.
Id next_plain_result(Connection& db, Id after);
void convert_plain_result(Connection& db, Id submission);

}  // namespace judge::server
