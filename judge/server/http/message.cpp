#include "judge/server/http/message.hpp"

#include <cctype>
#include <charconv>

#include "judge/base/url.hpp"

namespace judge::server {

std::string Request::read_body(std::uint64_t most) const {
  std::string body;
  stream_body(most, [&](std::string_view piece) { body += piece; });
  return body;
}

Response json_response(const json::value& value, int status) {
  return {status, "application/json", base::to_json_text(value) + "\n"};
}

Response error_response(const HttpError& error) {
  Response response = json_response({{"error", error.what()}, {"code", error.code}}, error.status);
  if (error.status == 401) response.headers["WWW-Authenticate"] = "Bearer";
  if (error.status == 429) response.headers["Retry-After"] = "5";
  return response;
}

Response download_response(std::string bytes, std::string_view filename) {
  Response response{200, "application/octet-stream", std::move(bytes)};
  response.headers["Content-Disposition"] = "attachment; filename*=UTF-8''" + base::percent_encode(filename);
  return response;
}

std::string value_in(const Strings& strings, const std::string& key) {
  const auto found = strings.find(key);
  return found != strings.end() ? found->second : "";
}

}  // namespace judge::server
