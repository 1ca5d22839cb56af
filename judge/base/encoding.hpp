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

// All decoding of users' bytes goes through this. They are UTF-16 if the first two are a BOM or an
// ASCII character in UTF-16, as in YAML 1.2. Otherwise they are UTF-8, and any byte that is not valid
// UTF-8 is read as Windows-1252.
Decoded decode(std::string_view bytes);

// The inverse of decode. A character that the encoding lacks becomes '?'.
std::string encode(std::string_view text, Encoding encoding, bool with_bom);

// Decoded, with LF for every CRLF and lone CR.
std::string clean_text(std::string_view bytes);

}  // namespace judge::base
