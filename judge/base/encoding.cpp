#include "judge/base/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>

#include "judge/base/error.hpp"
#include "judge/base/unicode.hpp"

namespace judge::base {
namespace {

constexpr std::string_view kBom = "\uFEFF";
constexpr std::array kIconvNames{"UTF-8", "UTF-16LE", "UTF-16BE", "CP1252"};

std::size_t first_unit_length(std::string_view bytes, Encoding encoding) {
  if (encoding == Encoding::utf8) return first_character(bytes).length;
  return std::min<std::size_t>(encoding == Encoding::windows1252 ? 1 : 2, bytes.size());
}

// Converts with iconv, and writes `substitute` for each character that it refuses.
std::string convert(std::string_view bytes, Encoding from, Encoding to, std::string_view substitute) {
  iconv_t converter =
      iconv_open(kIconvNames.at(static_cast<int>(to)), kIconvNames.at(static_cast<int>(from)));
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw HostError(std::string("cannot convert text: ") + std::strerror(errno));
  const std::unique_ptr<void, int (*)(iconv_t)> owned(converter, iconv_close);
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
  return out;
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
      all.at(i) =
          convert(std::string(1, static_cast<char>(i)), Encoding::windows1252, Encoding::utf8, "\uFFFD");
    }
    return all;
  }();
  return table.at(byte);
}

}  // namespace

Decoded decode(std::string_view bytes) {
  Decoded decoded{.encoding = stated_encoding(bytes)};
  const auto as_windows1252 = [&](char stray) {
    if (!bytes.starts_with(kBom)) decoded.encoding = Encoding::windows1252;
    return windows1252_character(stray);
  };
  decoded.text = decoded.encoding == Encoding::utf8
                     ? replace_stray_bytes(bytes, as_windows1252)
                     : convert(bytes, decoded.encoding, Encoding::utf8, "\uFFFD");
  decoded.had_bom = decoded.text.starts_with(kBom);
  if (decoded.had_bom) decoded.text.erase(0, kBom.size());
  return decoded;
}

std::string encode(std::string_view text, Encoding encoding, bool with_bom) {
  return convert(std::string(with_bom ? kBom : "") + valid_utf8(text), Encoding::utf8, encoding, "?");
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
