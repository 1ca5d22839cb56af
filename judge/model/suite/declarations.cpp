#include "judge/model/suite/declarations.hpp"

#include <algorithm>
#include <span>

namespace judge::model {
namespace {

using TokenSpan = std::span<const Token>;

constexpr int kDeepestClass = 16;

int bracket_step(const Token& token) {
  if (token.kind != Token::Kind::symbol) return 0;
  return is_one_of(token.text, {"(", "[", "{"}) ? 1 : is_one_of(token.text, {")", "]", "}"}) ? -1 : 0;
}

class DeclarationSplitter {
 public:
  DeclarationSplitter(std::string_view source, Syntax syntax) : source_(source), syntax_(syntax) {}

  std::vector<Declaration> split(TokenSpan tokens, int depth) const {
    std::vector<Declaration> found;
    while (!tokens.empty()) {
      const std::size_t size = syntax_ == Syntax::python ? indented_size(tokens) : braced_size(tokens);
      Declaration& one = found.emplace_back(
          Declaration{{tokens.begin(), tokens.begin() + static_cast<std::ptrdiff_t>(size)}});
      if (depth < kDeepestClass) find_members(one, depth);
      tokens = tokens.subspan(size);
    }
    return found;
  }

 private:
  std::size_t offset_of(const Token& token) const { return token.text.data() - source_.data(); }
  std::size_t column_of(const Token& token) const {
    return offset_of(token) - (source_.rfind('\n', offset_of(token)) + 1);
  }

  bool starts_line(TokenSpan tokens, std::size_t at) const {
    const std::size_t end = offset_of(tokens[at - 1]) + tokens[at - 1].text.size();
    return tokens[at - 1].text != "\\" &&
           source_.substr(end, offset_of(tokens[at]) - end).find('\n') != std::string_view::npos;
  }

  std::size_t indented_size(TokenSpan tokens) const {
    bool after_decorator = tokens[0].text == "@";
    int depth = bracket_step(tokens[0]);
    for (std::size_t at = 1; at < tokens.size(); depth += bracket_step(tokens[at++])) {
      if (depth > 0 || !starts_line(tokens, at) || column_of(tokens[at]) > column_of(tokens[0])) continue;
      if (!after_decorator && !is_one_of(tokens[at].text, {"else", "elif", "except", "finally"})) return at;
      after_decorator = tokens[at].text == "@";
    }
    return tokens.size();
  }

  std::size_t braced_size(TokenSpan tokens) const {
    const bool is_directive = tokens[0].text == "#";
    bool is_assignment = false;
    int depth = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      if (is_directive && at > 0 && starts_line(tokens, at)) return at;
      depth += bracket_step(tokens[at]);
      if (is_directive || depth > 0) continue;
      is_assignment |=
          tokens[at].text == "=" && tokens[at - std::min<std::size_t>(at, 1)].kind == Token::Kind::word &&
          tokens[0].text != "template" && tokens[at - std::min<std::size_t>(at, 1)].text != "operator";
      const bool goes_on = at + 1 < tokens.size() && is_one_of(tokens[at + 1].text, {";", ",", "{"});
      if (tokens[at].text == ";" || (tokens[at].text == "}" && !is_assignment && !goes_on)) return at + 1;
    }
    return tokens.size();
  }

  void find_members(Declaration& one, int depth) const {
    const std::vector<Token>& tokens = one.tokens;
    const std::string_view opener = syntax_ == Syntax::python ? ":" : "{";
    const std::string_view keyword = syntax_ == Syntax::c ? "namespace" : "class";
    bool has_keyword = false;
    int brackets = 0;
    for (std::size_t at = after_annotations(tokens); at < tokens.size();
         brackets += bracket_step(tokens[at++])) {
      if (brackets > 0) continue;
      if (tokens[at].text == "=" || tokens[at].text == "#") return;
      has_keyword |=
          tokens[at].text == keyword || (at == 1 && tokens[0].text == "extern" && text_at(tokens, 2) == "{");
      if (tokens[at].text != opener) continue;
      std::size_t end = tokens.size();
      while (syntax_ != Syntax::python && end > at + 1 && tokens[--end].text != "}") {
      }
      if (!has_keyword || end <= at + 1) return;
      one.body = at + 1;
      one.members = split(TokenSpan(tokens).subspan(one.body, end - one.body), depth + 1);
      return;
    }
  }

  std::string_view source_;
  Syntax syntax_;
};

}  // namespace

std::vector<Declaration> declarations_in(std::string_view source, Syntax syntax) {
  return DeclarationSplitter(source, syntax).split(tokenize(source, syntax), 0);
}

std::size_t after_annotations(const std::vector<Token>& tokens) {
  std::size_t at = 0;
  while (text_at(tokens, at) == "@") {
    for (at += 2; text_at(tokens, at) == ".";) at += 2;
    if (text_at(tokens, at) != "(") continue;
    int depth = bracket_step(tokens[at++]);
    while (at < tokens.size() && depth > 0) depth += bracket_step(tokens[at++]);
  }
  return std::min(at, tokens.size());
}

}  // namespace judge::model
