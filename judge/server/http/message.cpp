#include "judge/server/http/message.hpp"

#include <fmt/format.h>

#include <cctype>
#include <charconv>

#include "judge/base/words.hpp"

namespace judge::server {
namespace {

// A '%' that starts no escape stands for itself, as it does in browsers.
std::string percent_decode(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = 0;
    const char* digits = text.data() + i + 1;
    if (text[i] == '%' && i + 2 < text.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      decoded += static_cast<char>(byte);
      i += 2;
    } else {
      decoded += text[i];
    }
  }
  return decoded;
}

}  // namespace

Response json_response(const json::value& value, int status) {
  return {status, "application/json", to_json_text(value) + "\n"};
}

Response error_response(const HttpError& error) {
  Response response = json_response({{"error", error.what()}, {"code", error.code}}, error.status);
  if (error.status == 401) response.headers["WWW-Authenticate"] = "Bearer";
  if (error.status == 429) response.headers["Retry-After"] = "5";
  return response;
}

Response download_response(std::string bytes, std::string_view filename) {
  Response response{200, "application/octet-stream", std::move(bytes)};
  response.headers["Content-Disposition"] = "attachment; filename*=UTF-8''" + percent_encode(filename);
  return response;
}

Target parse_target(std::string_view target) {
  const std::size_t mark = target.find('?');
  Target parsed;
  for (const std::string_view segment : split(target.substr(0, mark), '/')) {
    if (!segment.empty()) parsed.segments.push_back(percent_decode(segment));
  }
  if (mark == std::string_view::npos) return parsed;
  const std::string query = replace_all(std::string(target.substr(mark + 1)), "+", " ");
  for (const std::string_view pair : split(query, '&')) {
    const std::size_t sign = pair.find('=');
    parsed.query[percent_decode(pair.substr(0, sign))] =
        sign == std::string_view::npos ? "" : percent_decode(pair.substr(sign + 1));
  }
  return parsed;
}

std::string percent_encode(std::string_view text) {
  std::string encoded;
  for (const unsigned char byte : text) {
    const bool plain = std::isalnum(byte) != 0 || byte == '-' || byte == '_' || byte == '.';
    encoded += plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

std::string value_in(const Strings& strings, const std::string& key) {
  const auto found = strings.find(key);
  return found != strings.end() ? found->second : "";
}

}  // namespace judge::server
