#include "judge/model/suite/samples_alone.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "judge/base/error.hpp"
#include "judge/base/words.hpp"
#include "judge/model/suite/declarations.hpp"

namespace judge::model {
namespace {

using Cases = std::vector<SuiteCase>;

// How a declaration is named, and why it could be kept.
struct DeclarationFacts {
  std::string_view name;
  std::string_view suite;  // GoogleTest's
  bool is_case = false;
  bool is_setup = false;  // a framework or the compiler uses it without its being named
};

std::string_view unquoted(std::string_view text) {
  return text.size() < 2 ? "" : text.substr(1, text.size() - 2);
}

bool has_token(const std::vector<Token>& tokens, std::size_t end,
               const std::function<bool(std::string_view)>& wanted) {
  return std::any_of(
      tokens.begin(), tokens.begin() + static_cast<std::ptrdiff_t>(end),
      [&](const Token& token) { return token.kind == Token::Kind::word && wanted(token.text); });
}

DeclarationFacts python_facts(const std::vector<Token>& tokens) {
  const std::size_t start = after_annotations(tokens);
  const std::size_t at = start + (text_at(tokens, start) == "async" ? 1 : 0);
  const std::string_view first = text_at(tokens, at);
  if (first == "def" || first == "class") {
    const std::string_view name = text_at(tokens, at + 1);
    const std::string lower = base::lower_case(name);
    return {.name = name,
            .is_case = first == "def" && name.starts_with("test") &&
                       !has_token(tokens, start, [](auto word) { return word == "fixture"; }),
            .is_setup = lower.starts_with("setup") || lower.starts_with("teardown") ||
                        name.starts_with("__") ||
                        has_token(tokens, start, [](auto word) { return word == "autouse"; })};
  }
  return {.name = first,
          .is_setup = is_one_of(first, {"import", "from", "sys", "pytestmark"}) ||
                      (first == "try" && is_one_of(text_at(tokens, 2), {"import", "from"}))};
}

DeclarationFacts braced_facts(const std::vector<Token>& tokens, Syntax syntax) {
  const std::size_t start = after_annotations(tokens);
  const std::string_view first = text_at(tokens, start);
  if (first == "#")
    return {.name = text_at(tokens, 2),
            .is_setup = text_at(tokens, 1) != "define" || text_at(tokens, 2).starts_with("CATCH_")};
  if (is_one_of(first, {"import", "package", "using", "typedef"}) || text_at(tokens, start + 1) == "{")
    return {.is_setup = first != "namespace" && (first != "static" || syntax != Syntax::java)};
  if (syntax == Syntax::c && text_at(tokens, 1) == "(") {
    const auto title = std::ranges::find(tokens, Token::Kind::string, &Token::kind);
    if (is_one_of(first, {"TEST", "TEST_F", "TEST_P", "TYPED_TEST", "TYPED_TEST_P", "GTEST_TEST"}))
      return {text_at(tokens, 4), text_at(tokens, 2), true};
    if (first.find("TEST_CASE") != std::string_view::npos && title != tokens.end())
      return {unquoted(title->text), {}, true};
    if (first.starts_with("SCENARIO") && title != tokens.end()) return {unquoted(title->text), {}, true};
    return {.name = text_at(tokens, first.starts_with("INSTANTIATE_") ? 4 : 2)};
  }
  std::size_t at = start;
  while (at < tokens.size() &&
         !is_one_of(tokens[at].text, {"(", "=", "{", ";", ":", "extends", "implements"}) &&
         (tokens[at].text != "[" || syntax == Syntax::java))
    at += text_at(tokens, at + 1) == ":" && text_at(tokens, at + 2) == ":" ? 3 : 1;
  at = std::min(at, tokens.size());
  while (at > 0) {
    if (tokens[--at].kind == Token::Kind::word) break;
  }
  const std::string_view name = tokens[at].text;
  return {.name = name,
          .is_case =
              has_token(tokens, start,
                        [](auto word) {
                          return word.ends_with("Test") || is_one_of(word, {"TestFactory", "TestTemplate"});
                        }) ||
              (syntax == Syntax::java && name.starts_with("test") && text_at(tokens, at - 1) == "void"),
          .is_setup = is_one_of(name, {"main", "operator", "PrintTo", "setUp", "tearDown"}) ||
                      has_token(tokens, start, [](auto word) {
                        return word.starts_with("Before") || word.starts_with("After") ||
                               word.ends_with("Rule") || word.starts_with("Parameter") ||
                               word == "RegisterExtension";
                      })};
}

// Takes the part, and the marks before it, off the end of a case's name. Returns whether it was there.
bool drop_last_part(std::string& name, std::string_view part) {
  if (!name.ends_with(part)) return false;
  const std::size_t start = name.size() - part.size();
  const std::size_t end = start == 0 ? 0 : name.find_last_not_of(":./", start - 1) + 1;
  name.resize(end);
  return start == 0 || end < start;
}

class SampleCutter {
 public:
  SampleCutter(std::string_view source, Syntax syntax, const Cases& samples, const Cases& others)
      : source_(source),
        syntax_(syntax),
        samples_(samples),
        others_(others),
        all_(declarations_in(source, syntax)) {}

  std::string cut() {
    while (keep_needed(all_, {})) {
    }
    return text_of(all_);
  }

  bool holds_other_cases() const { return holds_other_cases(all_, {}); }

 private:
  bool holds_other_cases(const std::vector<Declaration>& declarations, std::string_view owner) const {
    return std::ranges::any_of(declarations, [&](const Declaration& one) {
      const DeclarationFacts facts = facts_about(one);
      return facts.is_case ? !is_sample(facts, owner)
                           : holds_other_cases(one.members, syntax_ == Syntax::c ? "" : facts.name);
    });
  }

  DeclarationFacts facts_about(const Declaration& one) const {
    return syntax_ == Syntax::python ? python_facts(one.tokens) : braced_facts(one.tokens, syntax_);
  }

  // The first of the cases that the declaration stands for.
  const SuiteCase* case_of(const DeclarationFacts& facts, std::string_view owner, const Cases& cases) const {
    const auto found = std::ranges::find_if(cases, [&](const SuiteCase& one) {
      const std::string name(facts.name);
      if (syntax_ == Syntax::c && facts.suite.empty()) {
        const std::string title = base::replace_all(name, "\\\"", "\"");
        return one.name == title || one.name == "Scenario: " + title || one.name.starts_with(title + " - ");
      }
      std::string before = one.name.substr(0, one.name.find('['));
      if (!drop_last_part(before, name)) return false;
      // GoogleTest numbers each type of a typed suite: "Suite/0".
      if (const std::size_t slash = before.find_last_not_of("0123456789");
          slash < before.size() && before[slash] == '/')
        before.resize(slash);
      return owner.empty() || drop_last_part(before, owner);
    });
    return found != cases.end() ? &*found : nullptr;
  }

  // A case that a class inherits is listed under the other class's name.
  bool is_sample(const DeclarationFacts& facts, std::string_view owner) const {
    if (!facts.suite.empty()) owner = facts.suite;
    if (case_of(facts, owner, samples_) == nullptr && case_of(facts, owner, others_) == nullptr &&
        facts.suite.empty())
      owner = {};
    const SuiteCase* sample = case_of(facts, owner, samples_);
    if (const SuiteCase* other = case_of(facts, owner, others_); sample != nullptr && other != nullptr) {
      throw base::UserError(fmt::format(
          "the sample {} is written together with {}, which is no sample. Make both samples, or neither",
          sample->name, other->name));
    }
    return sample != nullptr;
  }

  bool holds_cases(const Declaration& one) const {
    return facts_about(one).is_case ||
           std::ranges::any_of(one.members, [&](const Declaration& member) { return holds_cases(member); });
  }

  // Only a class of cases, or a namespace, is taken apart.
  bool is_cut(const Declaration& one) const {
    return !one.members.empty() && (syntax_ == Syntax::c || holds_cases(one));
  }

  // `Calc.fib` is no use of a method `fib` of the suite's class. C++ defines members outside their class.
  bool is_member_of_another(const std::vector<Token>& tokens, std::size_t at) const {
    if (syntax_ == Syntax::c || at < 2 || tokens[at - 1].text != ".") return false;
    const std::string_view owner = tokens[at - 2].text;
    if (owner == ")") return syntax_ == Syntax::java;
    return !is_one_of(owner, {"this", "self", "cls", "super", "__class__", "."}) &&
           !declares_class(all_, owner);
  }

  bool declares_class(const std::vector<Declaration>& declarations, std::string_view name) const {
    return std::ranges::any_of(declarations, [&](const Declaration& one) {
      return !one.members.empty() && (facts_about(one).name == name || declares_class(one.members, name));
    });
  }

  void keep(const Declaration& one) {
    kept_.insert(&one);
    for (std::size_t at = 0; at < (is_cut(one) ? one.body : one.tokens.size()); ++at) {
      const Token& token = one.tokens[at];
      if (is_member_of_another(one.tokens, at)) continue;
      named_.insert(token.kind == Token::Kind::string ? unquoted(token.text) : token.text);
    }
  }

  bool holds_sample(const Declaration& one, std::string_view owner) const {
    const DeclarationFacts facts = facts_about(one);
    if (facts.is_case) return is_sample(facts, owner);
    return std::ranges::any_of(one.members, [&](const Declaration& member) {
      return holds_sample(member, syntax_ == Syntax::c ? "" : facts.name);
    });
  }

  // Returns whether anything more was kept.
  bool keep_needed(const std::vector<Declaration>& declarations, std::string_view owner) {
    const std::size_t before = kept_.size();
    for (const Declaration& one : declarations) {
      const DeclarationFacts facts = facts_about(one);
      const bool is_needed = facts.is_setup || (syntax_ == Syntax::c && is_cut(one)) ||
                             (!facts.name.empty() && named_.contains(facts.name));
      if (!kept_.contains(&one) && ((is_needed && !facts.is_case) || holds_sample(one, owner))) keep(one);
      if (kept_.contains(&one) && is_cut(one))
        keep_needed(one.members, syntax_ == Syntax::c ? "" : facts.name);
    }
    return kept_.size() > before;
  }

  // With the indentation of its first line.
  std::string text_between(const Token& first, const Token& last) const {
    const std::size_t start = first.text.data() - source_.data();
    const std::size_t line = source_.rfind('\n', start) + 1;
    const std::string_view indentation = source_.substr(line, source_.find_first_not_of(" \t", line) - line);
    const std::size_t end = last.text.data() - source_.data() + last.text.size();
    return std::string(indentation).append(source_.substr(start, end - start));
  }

  std::string text_of(const std::vector<Declaration>& declarations) const {
    std::string text;
    bool was_short = true;
    for (const Declaration& one : declarations) {
      if (!kept_.contains(&one)) continue;
      const bool is_short = one.tokens.front().line == one.tokens.back().line;
      if (!std::exchange(was_short, is_short) || (!is_short && !text.empty())) text += '\n';
      text +=
          text_between(one.tokens.front(), is_cut(one) ? one.tokens[one.body - 1] : one.tokens.back()) + '\n';
      if (!is_cut(one)) continue;
      const std::string members = text_of(one.members);
      const std::string start = text_between(one.tokens[0], one.tokens[0]);
      const std::string indentation = start.substr(0, start.find_first_not_of(" \t"));
      text += syntax_ != Syntax::python ? members + indentation + "}\n"
              : members.empty()         ? indentation + "    pass\n"
                                        : members;
    }
    return text;
  }

  std::string_view source_;
  Syntax syntax_;
  const Cases& samples_;
  const Cases& others_;
  std::vector<Declaration> all_;
  std::set<const Declaration*> kept_;
  std::set<std::string_view> named_;
};

}  // namespace

bool holds_other_cases(std::string_view source, Syntax syntax, const Cases& samples, const Cases& others) {
  return SampleCutter(source, syntax, samples, others).holds_other_cases();
}

std::string samples_alone(std::string_view source, Syntax syntax, const Cases& samples, const Cases& others) {
  return SampleCutter(source, syntax, samples, others).cut();
}

}  // namespace judge::model
