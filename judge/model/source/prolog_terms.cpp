#include "judge/model/source/prolog_terms.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <span>

#include "judge/base/words.hpp"
#include "judge/model/source/lexer.hpp"

namespace judge::model::prolog {
namespace {

constexpr int tallest_term = 400;
constexpr int argument_priority = 999;
constexpr int top_priority = 1200;

struct Unreadable {};

struct Operator {
  int priority = 0;
  int operand = 0;  // the highest priority of the operand on its right
};

struct Operators {
  std::map<std::string, Operator, std::less<>> prefix, infix, postfix;

  void declare(int priority, std::string_view type, const std::string& name) {
    auto& table = type.size() == 3 ? infix : type.starts_with('f') ? prefix : postfix;
    table[name] = {priority, type.ends_with('y') ? priority : priority - 1};
    if (priority == 0) table.erase(name);
  }
};

Operators standard_operators() {
  Operators operators;
  const auto declare = [&](int priority, std::string_view type, std::string_view names) {
    for (const std::string& name : base::words_of(names)) operators.declare(priority, type, name);
  };
  declare(1200, "xfx", ":- -->");
  declare(1200, "fx", ":- ?-");
  declare(1105, "xfy", "|");
  declare(1100, "xfy", ";");
  declare(1050, "xfy", "-> *->");
  declare(1000, "xfy", ",");
  declare(900, "fy", "\\+");
  declare(750, "xfy", R"(#<=> #\<=>)");
  declare(740, "xfy", R"(#==> #\==>)");
  declare(730, "yfx", R"(## #\/ #\\/)");
  declare(720, "yfx", R"(#/\ #\/\)");
  declare(710, "fy", "#\\");
  declare(700, "xfx", R"(= \= =.. == \== @< @=< @> @>= is =:= =\= < =< > >=)");
  declare(700, "xfx", R"(#= #\= #< #=< #> #>= #=# #\=# #<# #=<# #># #>=#)");
  declare(600, "xfy", ":");
  declare(500, "yfx", R"(+ - /\ \/)");
  declare(400, "yfx", "* / // rem mod div << >>");
  declare(200, "xfy", "** ^");
  declare(200, "fy", "+ - \\");
  return operators;
}

// Obeys `:- op(Priority, Type, Names).`
void obey_operator_directive(const Term& sentence, Operators& operators) {
  if (!sentence.is(":-", 1) || !sentence.arguments[0].is("op", 3)) return;
  const std::vector<Term>& parts = sentence.arguments[0].arguments;
  int priority = 0;
  std::from_chars(parts[0].name.data(), parts[0].name.data() + parts[0].name.size(), priority);
  priority = std::clamp(priority, 0, top_priority);
  if (parts[2].kind != Term::Kind::list) operators.declare(priority, parts[1].name, parts[2].name);
  for (const Term& name : parts[2].arguments) operators.declare(priority, parts[1].name, name.name);
}

bool touches(const Token& left, const Token& right) {
  return left.text.data() + left.text.size() == right.text.data();
}

std::string atom_name(const Token& token) {
  const bool quoted = token.text.starts_with('\'');
  return std::string(quoted ? token.text.substr(1, token.text.size() - 2) : token.text);
}

void adopt(Term& parent, Term child) {
  parent.height = std::max(parent.height, child.height + 1);
  if (parent.height > tallest_term) throw Unreadable{};
  parent.arguments.push_back(std::move(child));
}

class TermReader {
 public:
  TermReader(std::span<const Token> tokens, const Operators& operators)
      : rest_(tokens), operators_(operators) {}

  Term whole() {
    Term read = term(top_priority);
    if (!rest_.empty()) throw Unreadable{};
    return read;
  }

 private:
  const Token& pop() {
    if (rest_.empty()) throw Unreadable{};
    const Token& token = rest_.front();
    rest_ = rest_.subspan(1);
    return token;
  }

  bool take(std::string_view text) {
    const bool found = !rest_.empty() && rest_.front().text == text;
    if (found) pop();
    return found;
  }

  void expect(std::string_view text) {
    if (!take(text)) throw Unreadable{};
  }

  Term term(int most) {
    if (++depth_ > tallest_term) throw Unreadable{};
    Term left = primary(most);
    while (!rest_.empty()) {
      const std::string name = atom_name(rest_.front());
      const auto infix = operators_.infix.find(name);
      const bool is_infix = infix != operators_.infix.end();
      if (is_infix ? infix->second.priority > most : !operators_.postfix.contains(name)) break;
      Term joined{.name = name, .line = left.line};
      pop();
      adopt(joined, std::move(left));
      if (is_infix) adopt(joined, term(infix->second.operand));
      left = std::move(joined);
    }
    --depth_;
    return left;
  }

  Term primary(int most) {
    const Token& token = pop();
    Term read{.name = atom_name(token), .line = token.line};
    const char first = token.text[0];
    if (token.kind == Token::Kind::number) {
      read.kind = Term::Kind::number;
    } else if (first == '"' || first == '`') {
      read.kind = Term::Kind::string;
    } else if (first == '_' || (first >= 'A' && first <= 'Z')) {
      read.kind = Term::Kind::variable;
    } else if (first == '(') {
      read = term(top_priority);
      expect(")");
    } else if (first == '[') {
      read = list(token.line);
    } else if (first == '{') {
      read.name = "{}";
      if (take("}")) return read;
      adopt(read, term(top_priority));
      expect("}");
    } else if (ends_term(token)) {
      throw Unreadable{};
    } else {
      add_arguments(read, token, most);
    }
    return read;
  }

  static bool ends_term(const Token& token) { return is_one_of(token.text, {")", "]", "}", ",", "|"}); }

  void add_arguments(Term& atom, const Token& token, int most) {
    if (rest_.empty() || ends_term(rest_.front())) return;
    if (touches(token, rest_.front()) && take("(")) {
      add_sequence(atom);
      return expect(")");
    }
    const auto prefix = operators_.prefix.find(atom.name);
    const std::string_view next = rest_.front().text;
    if (prefix == operators_.prefix.end()) return;
    if (operators_.infix.contains(next) && !operators_.prefix.contains(next)) return;
    adopt(atom, term(std::min(prefix->second.operand, most)));
  }

  void add_sequence(Term& parent) {
    do adopt(parent, term(argument_priority));
    while (take(","));
  }

  Term list(int line) {
    Term read{.kind = Term::Kind::list, .line = line};
    if (take("]")) return read;
    add_sequence(read);
    if (take("|")) {
      Term tail = term(argument_priority);
      const bool spliced = tail.kind == Term::Kind::list || tail.kind == Term::Kind::open_list;
      read.kind = spliced ? tail.kind : Term::Kind::open_list;
      if (spliced) {
        for (Term& item : tail.arguments) adopt(read, std::move(item));
      } else {
        adopt(read, std::move(tail));
      }
    }
    expect("]");
    return read;
  }

  std::span<const Token> rest_;
  const Operators& operators_;
  int depth_ = 0;
};

}  // namespace

std::vector<Sentence> read_sentences(std::string_view source) {
  const std::vector<Token> tokens = tokenize(source, Syntax::prolog);
  Operators operators = standard_operators();
  std::vector<Sentence> sentences;
  std::size_t start = 0;
  for (std::size_t end = 0; end < tokens.size(); ++end) {
    if (tokens[end].text != ".") continue;
    if (end + 1 < tokens.size() && touches(tokens[end], tokens[end + 1])) continue;  // the atom '.'
    const std::span<const Token> own = std::span(tokens).subspan(start, end - start);
    start = end + 1;
    try {
      Sentence sentence{TermReader(own, operators).whole()};
      if (sentence.term.is("end_of_file", 0)) break;
      for (const Token& token : own) sentence.lines.insert(token.line);
      obey_operator_directive(sentence.term, operators);
      sentences.push_back(std::move(sentence));
    } catch (const Unreadable&) {
      continue;  // the compiler will say what is wrong with it
    }
  }
  return sentences;
}

bool same_term(const Term& a, const Term& b) {
  return a.kind == b.kind && a.name == b.name && std::ranges::equal(a.arguments, b.arguments, same_term);
}

}  // namespace judge::model::prolog
