#include "judge/model/project/source_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/encoding.hpp"
#include "judge/base/error.hpp"
#include "judge/base/unicode.hpp"
#include "judge/base/words.hpp"
#include "judge/model/language/entry.hpp"
#include "judge/model/project/file_names.hpp"

namespace judge::model {
namespace {

// Where the ':' or '=' of a Python file's `coding:` comment is, or npos.
std::size_t coding_mark(const std::string& text) {
  const std::size_t second_line_end = text.find('\n', text.find('\n') + 1);
  for (const char* word : {"coding:", "coding="}) {
    const std::size_t at = text.find(word);
    if (at < second_line_end && text[text.find_first_not_of(" \t\f", text.rfind('\n', at) + 1)] == '#')
      return at + 6;
  }
  return std::string::npos;
}

// The names under which iconv may know the encoding that a Python file declares.
Words declared_encoding(const std::string& bytes) {
  const std::size_t mark = coding_mark(bytes);
  if (mark == std::string::npos) return {};
  const std::size_t start = std::min(bytes.find_first_not_of(" \t", mark + 1), bytes.size());
  std::string name = base::replace_all(base::lower_case(bytes.substr(start, 40)), "_", "-");
  name.resize(std::min(name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-"), name.size()));
  const std::string joined = base::replace_all(name, "-", "");
  // iconv's Shift JIS has the yen sign for the backslash, and Python's has not.
  if (joined == "shiftjis" || joined == "sjis") return {"cp932"};
  return {name, joined, joined == "macroman" ? "macintosh" : ""};
}

// Text that is valid UTF-8 is taken for that, whatever it declares, since editors convert a file and leave
// the comment.
base::Decoded decode_source(const std::string& bytes, Syntax syntax) {
  base::Decoded usual = base::decode(bytes);
  if (syntax != Syntax::python || usual.is_unicode()) return usual;
  for (const std::string& name : declared_encoding(bytes)) {
    try {
      return base::decode(bytes, base::NamedEncoding(name), name);
    } catch (const base::UserError&) {
      continue;  // iconv has no such name, or the file is not in that encoding
    }
  }
  return usual;
}

// In Shift JIS, Big5 and GBK, a letter's second byte can be that of the backslash. At the end of a C comment
// it would join the next line to the comment.
void end_comments_at_their_lines(std::string& text) {
  for (const std::string_view line : base::split(text, '\n')) {
    if (line.size() > 3 && line.back() == '\\' && static_cast<unsigned char>(line[line.size() - 2]) >= 0x80 &&
        line.find("//") != std::string_view::npos)
      text[&line.back() - text.data()] = ' ';
  }
}

// What stands for a character that looks like a space, or like nothing.
std::optional<std::string_view> plain_form(char32_t c) {
  if (c == 0xA0 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x3000) return " ";
  if (c == 0x200B || c == 0x2060 || c == 0xFEFF) return "";
  return std::nullopt;
}

// Strings and comments stay as they are.
std::string with_plain_spaces(const std::string& text, Syntax syntax) {
  if (syntax == Syntax::plain || base::is_ascii(text)) return text;
  std::string plain;
  std::size_t copied = 0;
  for (const Token& token : tokenize(text, syntax)) {
    if (token.kind == Token::Kind::string || token.text.starts_with("0'")) continue;
    for (std::string_view rest = token.text; !rest.empty();) {
      const base::Character next = base::first_character(rest);
      if (const auto form = next.valid ? plain_form(next.value) : std::nullopt) {
        const std::size_t at = rest.data() - text.data();
        plain.append(text, copied, at - copied).append(*form);
        copied = at + next.length;
      }
      rest.remove_prefix(next.length);
    }
  }
  return plain.append(text, copied);
}

}  // namespace

void clean_source_text(Files& files, const Language& language, Words& notes) {
  for (const std::string& name : source_text_of(files, language)) {
    std::string& text = files.at(name);
    const base::Decoded decoded = decode_source(text, language.syntax);
    if (decoded.encoding != base::Encoding::utf8)
      notes.push_back(fmt::format("Converted a copy of {} to UTF-8.", name));
    text = base::clean_text(decoded.text);
    if (language.syntax == Syntax::c && !decoded.is_unicode()) end_comments_at_their_lines(text);
    // The comment would be wrong now that the text is UTF-8.
    if (const std::size_t mark = coding_mark(text);
        language.syntax == Syntax::python && mark != std::string::npos)
      text[mark] = ' ';
    std::string plain = with_plain_spaces(text, language.syntax);
    if (plain != text)
      notes.push_back(fmt::format("Read the no-break or invisible spaces in {} as plain ones.", name));
    text = std::move(plain);
  }
}

void mend_void_main(Files& files, const Language& language, const Words& left_out, Words& notes) {
  if (language.syntax != Syntax::c) return;
  const Words mains = sources_defining(without_files(files, left_out), language, "main");
  if (mains.size() != 1) return;
  std::string& text = files.at(mains[0]);
  const std::vector<Token> tokens = tokenize(text, Syntax::c);
  std::string mended;
  std::size_t copied = 0;
  bool is_void = false;
  int depth = 0;
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    depth += tokens[i].text == "{" ? 1 : tokens[i].text == "}" ? -1 : 0;
    if (tokens[i].text != "main" || text_at(tokens, i + 1) != "(") continue;
    if (depth == 0 && tokens[i - 1].text != "void") return;
    is_void |= depth == 0;
    const std::size_t at = tokens[i].text.data() - text.data();
    mended.append(text, copied, at - copied).append("void_");
    copied = at;
  }
  if (!is_void) return;
  // It is called through a pointer, because it may or may not take the arguments.
  text = mended.append(text, copied) +
         "\n#undef int\n#undef main\nint main(int judge_count, char** judge_words) {\n"
         "  void (*volatile judge_start)(void) = (void (*)(void))void_main;\n"
         "  ((void (*)(int, char**))judge_start)(judge_count, judge_words);\n  return 0;\n}\n";
  notes.push_back(fmt::format("Took the `void main` in {} to return 0. It should be `int main`.", mains[0]));
}

}  // namespace judge::model
