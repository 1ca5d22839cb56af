// Turns text, however it was saved, into UTF-8, and back.
#pragma once

#include <string>
#include <string_view>

namespace judge::base {

enum class Encoding { utf8, utf16le, utf16be, windows1252, named };

// The encoding that the user named with --encoding, for text that is neither UTF-8 nor UTF-16.
class NamedEncoding {
 public:
  NamedEncoding() = default;
  // By any name that iconv knows; an empty name means none. Throws UserError.
  explicit NamedEncoding(std::string name);

  const std::string& name() const { return name_; }
  bool empty() const { return name_.empty(); }

  // The bytes as UTF-8. Throws UserError, naming `origin`, if they are not in this encoding.
  std::string to_utf8(std::string_view bytes, std::string_view origin) const;
  // Throws that error.
  [[noreturn]] void refuse(std::string_view origin) const;

  // A sentence for when a name from `origin`, which is not UTF-8, matches nobody. `usual` is how it is read
  // if no encoding is named.
  std::string advice(std::string_view origin, std::string_view usual = "Windows-1252") const;

 private:
  std::string name_;
};

struct Decoded {
  std::string text;  // UTF-8 without a BOM; line ends as they were
  Encoding encoding = Encoding::utf8;
  bool had_bom = false;

  bool is_unicode() const { return encoding != Encoding::windows1252 && encoding != Encoding::named; }
};

// The one way from a user's bytes to text. They are UTF-16 if they start with its BOM, or if the first 64
// hold two NULs with one byte between, as two ASCII characters do in UTF-16. All else is UTF-8, and a byte
// that is no part of that is Windows-1252.
Decoded decode(std::string_view bytes);

// The same, but a named encoding takes the place of Windows-1252, and then holds for all of the bytes.
// Throws as NamedEncoding::to_utf8 does.
Decoded decode(std::string_view bytes, const NamedEncoding& named, std::string_view origin);

// The inverse of decode, for any encoding but `named`. A character that the encoding lacks becomes '?'.
std::string encode(std::string_view text, Encoding encoding, bool with_bom);

// Decoded, with LF for every CRLF and lone CR.
std::string clean_text(std::string_view bytes);

}  // namespace judge::base
