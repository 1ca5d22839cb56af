// Escapes users' text for each place where it is written: a terminal, markup, a shell or a message.
#pragma once

#include <string>
#include <string_view>

namespace judge::base {

// Valid UTF-8 in which every control character but tab and newline, and every change of writing direction, is
// spelled out. Safe on a terminal.
std::string printable(std::string_view text);

// Printable, and safe in HTML and XML, between tags or in a quoted attribute.
std::string escape_markup(std::string_view text);

// One word for a POSIX shell.
std::string shell_word(std::string_view text);

// In double quotes, with all that cannot be seen spelled out (\t, \x00, \u00a0), and cut after `most` bytes.
std::string quote(std::string_view text, std::size_t most = 120);

}  // namespace judge::base
