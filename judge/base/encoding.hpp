// Turns text, however it was saved, into UTF-8, and back.
#pragma once

#include <string>
#include <string_view>

namespace judge::base {

enum class Encoding { utf8, utf16le, utf16be, windows1252 };

struct Decoded {
  std::string text;  // UTF-8 without a BOM; line ends as they were
  Encoding encoding = Encoding::utf8;
  bool had_bom = false;
};

// The one way from a user's bytes to text. They are UTF-16 if they start with its BOM, or if the first 64
// hold two NULs with one byte between, as two ASCII characters do in UTF-16. All else is UTF-8, and a byte
// that is no part of that is Windows-1252.
Decoded decode(std::string_view bytes);

// The inverse of decode. A character that the encoding lacks becomes '?'.
std::string encode(std::string_view text, Encoding encoding, bool with_bom);

// Decoded, with LF for every CRLF and lone CR.
std::string clean_text(std::string_view bytes);

}  // namespace judge::base
