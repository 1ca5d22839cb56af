// URLs and their parts. Only url.cpp includes Boost.URL, which is slow to compile.
#pragma once

#include <optional>
#include <string_view>

#include "judge/base/aliases.hpp"

namespace judge::base {

using Query = std::map<std::string, std::string>;

// The path and the query of a request, decoded.
struct Target {
  Words segments;  // those that are not empty
  Query query;
};

// Never fails. As in a browser, a '%' that starts no escape, and a character that should have been
// escaped, are taken literally.
Target parse_target(std::string_view target);

// Safe as a segment of a path, or as a value in a query.
std::string percent_encode(std::string_view text);

// "?a=1&b=2", from the values that are not empty.
std::string query_string(const Query& values);

// A data: URL that holds this text.
std::string data_url(std::string_view media_type, std::string_view text);

struct Url {
  std::string scheme;  // in lower case; empty if there is none
  std::string host;    // in lower case, and without the brackets of an IPv6 address
  std::string port;
  bool is_loopback = false;
};

// None unless it is a well-formed URL, absolute or relative.
std::optional<Url> parse_url(std::string_view text);

}  // namespace judge::base
