// Turns text, however it was saved, into UTF-8, and back.
#pragma once

#include <string>
#include <string_view>

namespace judge {

enum class Encoding { utf8, utf16le, utf16be, windows1252 };

struct Decoded {
  std::string text;  // UTF-8 without a BOM; line ends as they were
  Encoding encoding = Encoding::utf8;
  bool had_bom = false;
};

// Never fails: a byte that is no part of valid UTF-8 is read as Windows-1252, a superset of printable
// Latin-1.
Decoded decode(std::string_view bytes);

// The inverse of decode. A character that the encoding lacks becomes '?'.
std::string encode(std::string_view text, Encoding encoding, bool with_bom);

// Decoded, with LF for every CRLF and lone CR.
std::string clean_text(std::string_view bytes);

// With U+FFFD for each byte that is no part of valid UTF-8. For a program's output, which has no encoding.
std::string valid_utf8(std::string_view bytes);

}  // namespace judge
