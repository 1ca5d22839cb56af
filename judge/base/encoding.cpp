#include "judge/base/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <optional>

#include "oracles/protocol.hpp"

namespace judge {
namespace {

constexpr std::string_view kBom = "\xEF\xBB\xBF";
constexpr std::string_view kReplacement = "\xEF\xBF\xBD";

const char* iconv_name(Encoding encoding) {
  switch (encoding) {
    case Encoding::utf16le: return "UTF-16LE";
    case Encoding::utf16be: return "UTF-16BE";
    case Encoding::windows1252: return "CP1252";
    default: return "UTF-8";
  }
}

// Converts, writing `substitute` for each character that cannot be.
std::string convert(std::string_view text, Encoding from, Encoding to, std::string_view substitute) {
  iconv_t converter = iconv_open(iconv_name(to), iconv_name(from));
  std::string out(text.size() * 3 + 4, '\0');
  char* source = const_cast<char*>(text.data());
  char* target = out.data();
  std::size_t left = text.size();
  std::size_t room = out.size();
  while (left > 0 && iconv(converter, &source, &left, &target, &room) == static_cast<std::size_t>(-1)) {
    std::size_t width = from == Encoding::windows1252 ? 1 : 2;
    if (from == Encoding::utf8) width = oracles::first_code_point({source, left}).length;
    width = std::clamp<std::size_t>(width, 1, left);
    source += width;
    left -= width;
    target = std::ranges::copy(substitute, target).out;
    room -= substitute.size();
  }
  iconv_close(converter);
  out.resize(out.size() - room);
  return out;
}

// Without a BOM, UTF-16 shows as a NUL in most odd or most even places, and few in the others.
std::optional<Encoding> utf16_order(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return Encoding::utf16le;
  if (bytes.starts_with("\xFE\xFF")) return Encoding::utf16be;
  const std::size_t pairs = std::min<std::size_t>(bytes.size() / 2, 256);
  std::size_t even = 0;
  std::size_t odd = 0;
  for (std::size_t i = 0; i < pairs; ++i) {
    even += bytes[2 * i] == 0 ? 1 : 0;
    odd += bytes[2 * i + 1] == 0 ? 1 : 0;
  }
  if (odd * 2 > pairs && even * 8 < pairs) return Encoding::utf16le;
  if (even * 2 > pairs && odd * 8 < pairs) return Encoding::utf16be;
  return std::nullopt;
}

template <class Mend>
std::string mend_stray_bytes(std::string_view bytes, Mend mend) {
  std::string out;
  std::size_t copied = 0;
  for (std::size_t at = 0; at < bytes.size();) {
    const bool ascii = static_cast<unsigned char>(bytes[at]) < 0x80;
    const std::size_t length = ascii ? 1 : oracles::first_code_point(bytes.substr(at)).length;
    if (length == 0) {
      out.append(bytes.substr(copied, at - copied)).append(mend(bytes.substr(at, 1)));
      copied = at + 1;
    }
    at += std::max<std::size_t>(length, 1);
  }
  return out.append(bytes.substr(copied));
}

}  // namespace

Decoded decode(std::string_view bytes) {
  Decoded decoded;
  if (const auto order = utf16_order(bytes)) {
    decoded.encoding = *order;
    decoded.text = convert(bytes, *order, Encoding::utf8, kReplacement);
  } else {
    decoded.text = mend_stray_bytes(bytes, [&](std::string_view byte) {
      if (!bytes.starts_with(kBom)) decoded.encoding = Encoding::windows1252;
      return convert(byte, Encoding::windows1252, Encoding::utf8, kReplacement);
    });
  }
  decoded.had_bom = decoded.text.starts_with(kBom);
  if (decoded.had_bom) decoded.text.erase(0, kBom.size());
  return decoded;
}

std::string encode(std::string_view text, Encoding encoding, bool with_bom) {
  const std::string whole = std::string(with_bom ? kBom : "").append(valid_utf8(text));
  return encoding == Encoding::utf8 ? whole : convert(whole, Encoding::utf8, encoding, "?");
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

std::string valid_utf8(std::string_view bytes) {
  return mend_stray_bytes(bytes, [](std::string_view) { return kReplacement; });
}

}  // namespace judge
