#include "judge/model/project/supplied_types.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>
#include <utility>

namespace judge::model {
namespace {

// The search ends at these, which bound its time and memory.
constexpr std::size_t kDeepestScope = 64;
constexpr std::size_t kLongestScope = 256;

struct TypeDeclaration {
  std::string_view name;
  std::string scope;              // its package or namespace, and the types around it
  std::string_view text;          // with its modifiers
  std::span<const Token> tokens;  // from its keyword on
  bool is_partial = false;
};

bool is_modifier(std::string_view word) {
  return is_one_of(word, {"public", "internal", "private", "protected", "static", "final", "abstract",
                          "sealed", "partial", "readonly"});
}

// The number of tokens in the modifier, C# attribute or plain Java annotation that ends before `at`, or 0.
std::size_t decoration_before(const std::vector<Token>& tokens, std::size_t at) {
  constexpr std::size_t kLongestAttribute = 32;
  if (is_modifier(text_at(tokens, at - 1))) return 1;
  if (text_at(tokens, at - 2) == "@") return 2;
  for (std::size_t length = 2; text_at(tokens, at - 1) == "]" && length <= std::min(at, kLongestAttribute);
       ++length) {
    if (tokens[at - length].text == "[") return text_at(tokens, at - length + 2) == ":" ? 0 : length;
  }
  return 0;
}

bool starts_type(const std::vector<Token>& tokens, std::size_t at) {
  const std::string_view before = text_at(tokens, at - 1);
  return is_one_of(tokens[at].text, {"class", "interface", "enum", "struct"}) && at + 1 < tokens.size() &&
         tokens[at + 1].kind == Token::Kind::word && !is_one_of(before, {".", ":", ",", "record"});
}

std::vector<TypeDeclaration> declared_types(const std::vector<Token>& tokens) {
  struct Block {
    std::string scope;                   // of what it holds
    std::optional<std::size_t> keyword;  // if it is a type's body
  };
  std::vector<Block> open{{}};
  std::vector<TypeDeclaration> types;
  std::optional<std::size_t> keyword;
  std::string named_scope;
  for (std::size_t i = 0; i < tokens.size() && open.size() < kDeepestScope; ++i) {
    if (open.back().scope.size() + named_scope.size() > kLongestScope) break;
    const std::string_view word = tokens[i].text;
    if (word == "namespace" || (word == "package" && i == 0)) {
      while (i + 1 < tokens.size() && !is_one_of(tokens[i + 1].text, {"{", ";"}))
        named_scope += tokens[++i].text;
      named_scope += ".";
      if (text_at(tokens, i + 1) == ";") open.back().scope += std::exchange(named_scope, "");
    } else if (starts_type(tokens, i)) {
      keyword = i;
      named_scope = std::string(tokens[i + 1].text) + ".";
    } else if (word == "{") {
      open.push_back({open.back().scope + std::exchange(named_scope, ""), std::exchange(keyword, {})});
    } else if (word == "}" && open.size() > 1) {
      const std::optional<std::size_t> start = open.back().keyword;
      open.pop_back();
      if (!start) continue;
      std::size_t first = *start;
      while (const std::size_t length = decoration_before(tokens, first)) first -= length;
      const std::string_view last = text_at(tokens, i + 1) == ";" ? tokens[i + 1].text : word;
      types.push_back({tokens[*start + 1].text,
                       open.back().scope,
                       {tokens[first].text.begin(), last.end()},
                       std::span(tokens).subspan(*start, i + 1 - *start),
                       text_at(tokens, *start - 1) == "partial"});
    }
  }
  return types;
}

// The declaration without what two copies of it may differ in: parameters' names, `public`, a last comma.
std::vector<std::string_view> essentials(std::span<const Token> tokens) {
  std::vector<std::string_view> kept;
  int parentheses = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string_view next = i + 1 < tokens.size() ? tokens[i + 1].text : "";
    parentheses += tokens[i].text == "(" ? 1 : tokens[i].text == ")" ? -1 : 0;
    const bool is_parameter = parentheses > 0 && i > 0 && tokens[i].kind == Token::Kind::word &&
                              tokens[i - 1].kind == Token::Kind::word && is_one_of(next, {",", ")"});
    if (!is_parameter && tokens[i].text != "public" && !(tokens[i].text == "," && next == "}"))
      kept.push_back(tokens[i].text);
  }
  return kept;
}

bool duplicates(const TypeDeclaration& own, const TypeDeclaration& supplied) {
  return own.name == supplied.name && !own.is_partial &&
         (own.scope == supplied.scope ||
          (supplied.scope.empty() && essentials(own.tokens) == essentials(supplied.tokens)));
}

// The names of supplied types that some source writes after a dot, as in `Grid.Direction`.
std::set<std::string_view> qualified_names(const Files& files, const Language& language,
                                           const std::vector<TypeDeclaration>& supplied) {
  std::set<std::string_view> names;
  for (const std::string& name : sources_of(files, language)) {
    const std::vector<Token> tokens = tokenize(files.at(name), language.syntax);
    for (std::size_t i = 1; i < tokens.size(); ++i) {
      if (tokens[i - 1].text != ".") continue;
      const auto type = std::ranges::find(supplied, tokens[i].text, &TypeDeclaration::name);
      if (type != supplied.end()) names.insert(type->name);
    }
  }
  return names;
}

}  // namespace

void drop_supplied_types(Files& files, const Files& supplied, const Language& language, Words& notes) {
  if (language.syntax != Syntax::java && language.syntax != Syntax::csharp) return;
  std::vector<std::vector<Token>> supplied_tokens;
  std::vector<TypeDeclaration> supplied_types;
  for (const std::string& name : sources_of(supplied, language)) {
    std::ranges::copy(
        declared_types(supplied_tokens.emplace_back(tokenize(supplied.at(name), language.syntax))),
        std::back_inserter(supplied_types));
  }
  if (supplied_types.empty()) return;
  const std::set<std::string_view> qualified = qualified_names(files, language, supplied_types);
  for (const std::string& name : sources_of(files, language)) {
    if (supplied.contains(name)) continue;
    std::string& text = files.at(name);
    const std::string original = text;
    const std::vector<Token> tokens = tokenize(original, language.syntax);
    for (const TypeDeclaration& own : declared_types(tokens)) {
      // A copy in another scope is needed if it is named by that scope, or if it is in a Java package, from
      // which the default package cannot be reached.
      const bool is_needed = qualified.contains(own.name) || text_at(tokens, 0) == "package";
      const auto replaces = [&](const TypeDeclaration& one) {
        return duplicates(own, one) && (own.scope == one.scope || !is_needed);
      };
      if (std::ranges::none_of(supplied_types, replaces)) continue;
      const auto start = text.begin() + (own.text.data() - original.data());
      std::replace_if(start, start + std::ssize(own.text), [](char c) { return c != '\n'; }, ' ');
      const std::string note =
          fmt::format("The problem supplies {}, so the one in {} was left out.", own.name, name);
      if (std::ranges::count(notes, note) == 0) notes.push_back(note);
    }
  }
}

}  // namespace judge::model
