#include "judge/base/url.hpp"

#include <boost/url.hpp>

#include "judge/base/words.hpp"

namespace judge::base {
namespace {

namespace urls = boost::urls;

// Boost.URL refuses what is not strictly encoded, so each character that it would refuse is escaped first.
std::string with_strays_escaped(std::string_view text) {
  std::string strict;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool allowed = text[at] == '%' ? urls::make_pct_string_view(text.substr(at, 3)).has_value()
                                         : (urls::pchars + "/?")(text[at]);
    strict += allowed ? std::string(1, text[at]) : percent_encode(text.substr(at, 1));
  }
  return strict;
}

}  // namespace

Target parse_target(std::string_view target) {
  const std::string strict = "/" + with_strays_escaped(target);
  const urls::url_view url = urls::parse_origin_form(strict).value();
  Target parsed;
  for (const std::string& segment : url.segments()) {
    if (!segment.empty()) parsed.segments.push_back(segment);
  }
  for (const urls::param& parameter : url.params({/*space_as_plus=*/true}))
    parsed.query[parameter.key] = parameter.value;
  return parsed;
}

std::string percent_encode(std::string_view text) { return urls::encode(text, urls::unreserved_chars); }

std::string query_string(const Query& values) {
  std::string query;
  for (const auto& [name, value] : values) {
    if (!value.empty())
      query += (query.empty() ? "?" : "&") + percent_encode(name) + "=" + percent_encode(value);
  }
  return query;
}

// Browsers need only '%', '#' and line ends escaped here, and each escape makes a page larger.
std::string data_url(std::string_view media_type, std::string_view text) {
  constexpr urls::grammar::lut_chars plain = urls::pchars + " /?[]{}<>|^`\"\\";
  return "data:" + std::string(media_type) + "," + urls::encode(text, plain);
}

std::optional<Url> parse_url(std::string_view text) {
  const auto url = urls::parse_uri_reference(text);
  if (!url) return std::nullopt;
  Url parsed{lower_case(std::string(url->scheme())), lower_case(url->host_address()),
             std::string(url->port())};
  parsed.is_loopback =
      parsed.host == "localhost" ||
      (url->host_type() == urls::host_type::ipv4 && url->host_ipv4_address().to_bytes()[0] == 127) ||
      (url->host_type() == urls::host_type::ipv6 && url->host_ipv6_address().is_loopback());
  return parsed;
}

}  // namespace judge::base
