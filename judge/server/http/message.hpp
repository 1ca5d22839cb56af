// Requests and responses as plain data, so that only listener.cpp includes Beast, which is slow to compile.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "judge/base/json.hpp"

namespace judge::server {

using Strings = std::map<std::string, std::string>;

struct Request {
  std::string method;
  std::string target;  // the path and the query, still encoded
  Strings headers;     // by lower-case name
  std::string peer;
  std::optional<std::uint64_t> length;  // of the body; none if it comes in chunks

  // Reads the body; call it at most once. The body is not in memory before that, so refusing a request is
  // cheap. Throws HttpError if it is over `most` bytes, too slow or cut short.
  std::function<std::string(std::uint64_t most)> read_body;
};

struct Response {
  int status = 200;
  std::string type;
  std::string body;
  Strings headers;
};

// A refusal, which becomes {"error": message, "code": code}.
struct HttpError : std::runtime_error {
  HttpError(int http_status, std::string error_code, const std::string& message)
      : std::runtime_error(message), status(http_status), code(std::move(error_code)) {}
  int status;
  std::string code;
};

Response json_response(const json::value& value, int status = 200);
Response error_response(const HttpError& error);

// A response that a browser saves as `filename`, and never displays.
Response download_response(std::string bytes, std::string_view filename);

// The value under that key, or an empty one.
std::string value_in(const Strings& strings, const std::string& key);

}  // namespace judge::server
