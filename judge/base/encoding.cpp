#include "judge/base/encoding.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <memory>

#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/unicode.hpp"

namespace judge::base {
namespace {

constexpr std::string_view kBom = "\uFEFF";
constexpr std::array kIconvNames{"UTF-8", "UTF-16LE", "UTF-16BE", "CP1252"};

using Converter = std::unique_ptr<void, int (*)(iconv_t)>;

// Null, with errno set, if iconv cannot convert between the two.
Converter open_converter(const char* from, const char* to) {
  iconv_t converter = iconv_open(to, from);
  return {reinterpret_cast<std::intptr_t>(converter) == -1 ? nullptr : converter, iconv_close};
}

const char* iconv_name(Encoding encoding) { return kIconvNames.at(static_cast<int>(encoding)); }

std::size_t first_unit_length(std::string_view bytes, std::string_view encoding) {
  if (encoding == "UTF-8") return first_character(bytes).length;
  return std::min<std::size_t>(encoding.starts_with("UTF-16") ? 2 : 1, bytes.size());
}

// Converts with iconv, and writes `substitute` for each character that it refuses.
std::string convert(std::string_view bytes, const char* from, const char* to, std::string_view substitute) {
  const Converter owned = open_converter(from, to);
  if (!owned) throw HostError(std::string("cannot convert text: ") + std::strerror(errno));
  iconv_t converter = owned.get();
  std::string out;
  std::array<char, 16384> buffer;
  while (!bytes.empty()) {
    char* source = const_cast<char*>(bytes.data());
    char* target = buffer.data();
    std::size_t left = bytes.size();
    std::size_t room = buffer.size();
    const bool refused =
        iconv(converter, &source, &left, &target, &room) == static_cast<std::size_t>(-1) && errno != E2BIG;
    out.append(buffer.data(), target);
    bytes = {source, left};
    if (!refused) continue;
    out += substitute;
    bytes.remove_prefix(first_unit_length(bytes, from));
  }
  // The Hebrew and Vietnamese code pages hold back their last letter, as an accent might follow it.
  char* target = buffer.data();
  std::size_t room = buffer.size();
  iconv(converter, nullptr, nullptr, &target, &room);
  return out.append(buffer.data(), target);
}

Encoding stated_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return Encoding::utf16le;
  if (bytes.starts_with("\xFE\xFF")) return Encoding::utf16be;
  for (std::size_t at = 0; at + 2 < std::min<std::size_t>(bytes.size(), 64); ++at) {
    if (bytes[at] == 0 && bytes[at + 1] != 0 && bytes[at + 2] == 0)
      return at % 2 == 0 ? Encoding::utf16be : Encoding::utf16le;
  }
  return Encoding::utf8;
}

std::string_view windows1252_character(unsigned char byte) {
  static const auto table = [] {
    std::array<std::string, 256> all;
    for (std::size_t i = 0; i < all.size(); ++i) {
      all.at(i) = convert(std::string(1, static_cast<char>(i)), "CP1252", "UTF-8", "\uFFFD");
    }
    return all;
  }();
  return table.at(byte);
}

}  // namespace

NamedEncoding::NamedEncoding(std::string name) : name_(std::move(name)) {
  if (empty()) return;
  // iconv takes what follows a slash for options, and a name of punctuation alone for the locale's encoding.
  const bool plain =
      std::isalnum(static_cast<unsigned char>(name_[0])) != 0 && name_.find('/') == std::string::npos;
  if (plain && open_converter(name_.c_str(), "UTF-8")) return;
  throw UserError(
      fmt::format("--encoding {} is not a known encoding; give a name such as CP1250, CP866, GBK or CP932, "
                  "as `iconv -l` lists them",
                  quote(name_)));
}

std::string NamedEncoding::to_utf8(std::string_view bytes, std::string_view origin) const {
  std::string text = convert(bytes, name_.c_str(), "UTF-8", "\xFF");
  if (valid_utf8(text) != text) refuse(origin);
  return text;
}

void NamedEncoding::refuse(std::string_view origin) const {
  throw UserError(
      fmt::format("{} is neither UTF-8 nor {}; give its own encoding with --encoding, or save it as UTF-8",
                  printable(origin), name_));
}

std::string NamedEncoding::advice(std::string_view origin, std::string_view usual) const {
  return fmt::format(
      "{} is not UTF-8, and was read as {}. If that garbles names, give its own encoding with --encoding.",
      printable(origin), empty() ? usual : std::string_view(name_));
}

Decoded decode(std::string_view bytes) {
  Decoded decoded{.encoding = stated_encoding(bytes)};
  const auto as_windows1252 = [&](char stray) {
    if (!bytes.starts_with(kBom)) decoded.encoding = Encoding::windows1252;
    return windows1252_character(stray);
  };
  decoded.text = decoded.encoding == Encoding::utf8
                     ? replace_stray_bytes(bytes, as_windows1252)
                     : convert(bytes, iconv_name(decoded.encoding), "UTF-8", "\uFFFD");
  decoded.had_bom = decoded.text.starts_with(kBom);
  if (decoded.had_bom) decoded.text.erase(0, kBom.size());
  return decoded;
}

Decoded decode(std::string_view bytes, const NamedEncoding& named, std::string_view origin) {
  Decoded decoded = decode(bytes);
  if (decoded.is_unicode() || named.empty()) return decoded;
  return {named.to_utf8(bytes, origin), Encoding::named};
}

std::string encode(std::string_view text, Encoding encoding, bool with_bom) {
  return convert(std::string(with_bom ? kBom : "") + valid_utf8(text), "UTF-8", iconv_name(encoding), "?");
}

std::string clean_text(std::string_view bytes) {
  std::string text = decode(bytes).text;
  std::size_t kept = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\r' && text[at + 1] == '\n') continue;
    text[kept++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(kept);
  return text;
}

}  // namespace judge::base
