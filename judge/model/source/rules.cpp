#include "judge/model/source/rules.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/model/source/checks.hpp"

namespace judge::model {
namespace {

constexpr std::size_t most_findings = 10;

struct RuleKind {
  std::string name;
  std::vector<std::string> keys;
  Check (*read)(const base::Fields&);
  bool for_students = false;  // its keys hold no part of a solution
};

RuleKind rule_kind(const base::Fields& fields) {
  const std::vector<RuleKind> kinds{
      {"required_files", {"files"}, required_files_check, true},
      {"forbidden_names", {"names"}, forbidden_names_check, true},
      {"forbidden_imports", {"modules"}, forbidden_imports_check, true},
      {"size", {"max_bytes", "max_lines", "max_tokens", "max_files"}, size_check, true},
      {"prolog_calls", {"predicates"}, prolog_calls_check, true},
      {"prolog_spelled_out", {"sequences", "in"}, prolog_spelled_out_check},
      {"prolog_fact_table", {"min_numbers", "max_facts"}, prolog_fact_table_check, true},
      {"prolog_fixed_length", {"predicate", "min_length"}, prolog_fixed_length_check},
      {"prolog_size", {"predicate", "max_lines", "max_predicates"}, prolog_size_check, true},
  };
  const std::string name = fields.required_text("kind");
  std::vector<std::string> names;
  for (const RuleKind& kind : kinds) {
    if (kind.name == name) return kind;
    names.push_back(kind.name);
  }
  fields.fail("kind", "is " + base::quote(name) + ", which is no kind of rule." +
                          base::suggestion(name, names) + " The kinds are: " + base::join(names, ", "));
}

// Limits the sources to the files in `scope`, so that a scratch file beside them costs no marks. If none of
// those is present all sources stay, so that a misnamed file does not escape the rules.
SourceSet within_scope(SourceSet set, const std::vector<std::string>& scope) {
  std::vector<std::string> named = set.sources;
  std::erase_if(named,
                [&](const std::string& file) { return std::ranges::find(scope, file) == scope.end(); });
  if (!named.empty()) set.sources = std::move(named);
  return set;
}

}  // namespace

std::vector<std::string> required_texts(const base::Fields& fields, std::string_view key) {
  std::vector<std::string> texts = fields.texts(key);
  if (texts.empty()) fields.fail(key, "is missing or empty");
  if (std::ranges::any_of(texts, [](const std::string& text) { return base::trim(text).empty(); })) {
    fields.fail(key, "holds an empty string");
  }
  return texts;
}

std::size_t required_count(const base::Fields& fields, std::string_view key) {
  const std::optional<double> number = fields.number(key);
  if (!number) fields.fail(key, "is missing");
  if (*number < 0 || *number > 1e15 || *number != std::floor(*number)) {
    fields.fail(key, "must be a whole number, 0 or more");
  }
  return static_cast<std::size_t>(*number);
}

std::size_t optional_limit(const base::Fields& fields, std::string_view key) {
  return fields.find(key) != nullptr ? required_count(fields, key) : std::numeric_limits<std::size_t>::max();
}

bool is_rule_for_students(const base::Fields& fields) { return rule_kind(fields).for_students; }

SourceRule parse_source_rule(const base::Fields& fields) {
  RuleKind kind = rule_kind(fields);
  kind.keys.insert(kind.keys.end(), {"kind", "name", "action", "advice", "languages", "scope"});
  fields.allow_only(kind.keys);
  const std::string action = fields.text("action", "flag");
  if (action != "flag" && action != "violation") fields.fail("action", R"(must be "violation" or "flag")");

  std::vector<std::string> languages = fields.texts("languages");
  std::ranges::transform(languages, languages.begin(), base::lower_case);

  return [check = kind.read(fields), name = fields.text("name", kind.name), advice = fields.text("advice"),
          languages, scope = fields.texts("scope"), strict = action == "violation"](const SourceSet& set) {
    std::vector<Finding> findings;
    if (!languages.empty() && std::ranges::find_first_of(languages, set.language) == languages.end())
      return findings;
    const std::vector<Hit> hits = check(within_scope(set, scope));
    // Sure hits come first, so that doubtful ones cannot push a violation past the limit on findings.
    for (const bool doubt : {false, true}) {
      for (const Hit& hit : hits) {
        if (hit.doubt != doubt || findings.size() == most_findings) continue;
        const std::string message = advice.empty() || doubt ? hit.what : hit.what + " " + advice;
        findings.push_back({{name, message, hit.file, hit.line}, strict && !doubt});
      }
    }
    return findings;
  };
}

}  // namespace judge::model
