// The kinds of rule that look at Prolog clauses.
#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/model/source/checks.hpp"
#include "judge/model/source/prolog_program.hpp"
#include "oracles/protocol.hpp"

namespace judge::model {
namespace {

using oracles::cat;
using prolog::Clause;
using prolog::Goal;
using prolog::Term;
using Terms = std::vector<const Term*>;
using Bindings = std::map<std::string, const Term*>;

std::string checked_indicator(const base::Fields& fields, std::string_view key, std::string text) {
  const std::size_t slash = text.find_last_not_of("0123456789");
  if (slash == 0 || slash == std::string::npos || slash + 1 == text.size() || text[slash] != '/') {
    fields.fail(key,
                cat("holds ", base::quote(text), ", but a predicate is written as name/arity: \"append/3\""));
  }
  return text;
}

std::string required_indicator(const base::Fields& fields) {
  return checked_indicator(fields, "predicate", fields.required_text("predicate"));
}

std::set<std::string> indicators(const base::Fields& fields, std::string_view key) {
  std::set<std::string> names;
  for (const std::string& text : required_texts(fields, key))
    names.insert(checked_indicator(fields, key, text));
  return names;
}

Hit hit_at(const Clause& clause, std::string what) {
  return {clause.file, clause.sentence.term.line, std::move(what)};
}

std::size_t count_kind(const Term& term, Term::Kind kind) {
  std::size_t count = term.kind == kind ? 1 : 0;
  for (const Term& argument : term.arguments) count += count_kind(argument, kind);
  return count;
}

// What a clause equates its variables with. A variable with several values, as in a disjunction, has none.
Bindings bindings_in(const Clause& clause) {
  Bindings bindings;
  for (const Goal& goal : clause.goals) {
    if (goal.term->arguments.size() != 2 || !is_one_of(goal.predicate, {"=/2", "is/2", "=:=/2", "==/2"}))
      continue;
    for (const std::size_t side : {0, 1}) {
      const Term& variable = goal.term->arguments[side];
      if (variable.kind != Term::Kind::variable || variable.name == "_") continue;
      const auto [place, fresh] = bindings.emplace(variable.name, &goal.term->arguments[1 - side]);
      if (!fresh) place->second = nullptr;
    }
  }
  return bindings;
}

const Term& value_of(const Term& term, const Bindings& bindings) {
  const auto found = term.kind == Term::Kind::variable ? bindings.find(term.name) : bindings.end();
  return found == bindings.end() || found->second == nullptr ? term : *found->second;
}

// Collects, in source order, the subterms that have the same kind, functor, arity and height as `model`.
void collect_like(const Term& term, const Term& model, Terms& found) {
  const bool alike = term.kind == model.kind && term.arguments.size() == model.arguments.size() &&
                     term.height == model.height && (model.arguments.empty() || term.name == model.name);
  if (alike) return found.push_back(&term);
  for (const Term& argument : term.arguments) collect_like(argument, model, found);
}

// Whether `terms` holds the sequence, forwards or backwards, with no gap. A table that merely includes all of
// the sequence's items does not count.
bool holds_run(Terms terms, const Term& sequence) {
  const auto same = [](const Term* a, const Term& b) { return prolog::same_term(*a, b); };
  if (!std::ranges::search(terms, sequence.arguments, same).empty()) return true;
  std::ranges::reverse(terms);
  return !std::ranges::search(terms, sequence.arguments, same).empty();
}

// Whether some term's arguments are the sequence once their variables are replaced by their values.
bool assembles(const Term& term, const Bindings& bindings, const Term& sequence) {
  Terms values;
  for (const Term& argument : term.arguments) {
    if (assembles(argument, bindings, sequence)) return true;
    values.push_back(&value_of(argument, bindings));
  }
  return holds_run(values, sequence);
}

bool spells_out(const Clause& clause, const Term& sequence) {
  Terms written;
  collect_like(clause.sentence.term, sequence.arguments.front(), written);
  if (written.size() < sequence.arguments.size()) return false;
  return holds_run(written, sequence) || assembles(clause.sentence.term, bindings_in(clause), sequence);
}

Term read_sequence(const base::Fields& fields, const std::string& text) {
  const std::vector<prolog::Sentence> read = prolog::read_sentences(text + " .");
  if (read.size() != 1 || read[0].term.kind != Term::Kind::list || read[0].term.arguments.size() < 2) {
    fields.fail("sequences",
                cat("holds ", base::quote(text), ", which is not a Prolog list of two or more terms"));
  }
  return read[0].term;
}

// The longest list that the clause demands: by length/2, or, if `by_head`, by a pattern for an argument.
std::size_t demanded_length(const Clause& clause, bool by_head) {
  const Bindings bindings = bindings_in(clause);
  std::size_t longest = 0;
  for (const Goal& goal : clause.goals) {
    if (!goal.term->is("length", 2)) continue;
    const std::string& digits = value_of(goal.term->arguments[1], bindings).name;
    std::size_t length = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), length);
    longest = std::max(longest, length);
  }
  if (!by_head) return longest;
  for (const Term& argument : clause.head->arguments) {
    const Term& value = value_of(argument, bindings);
    if (value.kind == Term::Kind::list && count_kind(value, Term::Kind::variable) > 0) {
      longest = std::max(longest, value.arguments.size());
    }
  }
  return longest;
}

}  // namespace

Check prolog_calls_check(const base::Fields& fields) {
  return [forbidden = indicators(fields, "predicates")](const SourceSet& set) {
    const prolog::Program program = prolog::read_program(set);
    std::set<std::string> defined;
    for (const Clause& clause : program) defined.insert(clause.predicate);
    std::vector<Hit> hits;
    for (const Clause& clause : program) {
      for (const Goal& goal : clause.goals) {
        if (!forbidden.contains(goal.predicate)) continue;
        const bool own = defined.contains(goal.predicate);
        hits.push_back({clause.file, goal.term->line,
                        goal.predicate + (own ? " is called here, but the submission defines it itself."
                                              : " is called here."),
                        own});
      }
    }
    return hits;
  };
}

Check prolog_spelled_out_check(const base::Fields& fields) {
  std::vector<Term> sequences;
  for (const std::string& text : required_texts(fields, "sequences")) {
    sequences.push_back(read_sequence(fields, text));
  }
  return [sequences, in = indicators(fields, "in")](const SourceSet& set) {
    std::vector<Hit> hits;
    for (const Clause& clause : prolog::read_program(set)) {
      if (std::ranges::none_of(sequences, [&](const Term& each) { return spells_out(clause, each); }))
        continue;
      const std::string place = clause.head != nullptr ? "clause of " + clause.predicate : "directive";
      hits.push_back(hit_at(clause, cat("This ", place, " spells out a whole answer.")));
      hits.back().doubt = !in.contains(clause.predicate);  // it may be the student's own test
    }
    return hits;
  };
}

Check prolog_fact_table_check(const base::Fields& fields) {
  return [numbers = required_count(fields, "min_numbers"),
          most = required_count(fields, "max_facts")](const SourceSet& set) {
    const prolog::Program program = prolog::read_program(set);
    std::map<std::string, std::vector<const Clause*>> tables;
    for (const Clause& clause : program) {
      if (clause.is_fact() && count_kind(*clause.head, Term::Kind::number) >= numbers) {
        tables[clause.predicate].push_back(&clause);
      }
    }
    std::vector<Hit> hits;
    for (const auto& [predicate, facts] : tables) {
      if (facts.size() <= most) continue;
      hits.push_back(
          hit_at(*facts.front(), cat(predicate, " is a table of ", base::counted(facts.size(), "fact"),
                                     ", each with ", numbers, " or more numbers.")));
    }
    return hits;
  };
}

Check prolog_fixed_length_check(const base::Fields& fields) {
  return [root = required_indicator(fields),
          least = required_count(fields, "min_length")](const SourceSet& set) {
    const prolog::Program program = prolog::read_program(set);
    std::vector<Hit> hits;
    for (const Clause* clause : prolog::clauses_used_by(program, root)) {
      const std::size_t length = demanded_length(*clause, clause->predicate == root);
      if (length == 0 || length < least) continue;
      hits.push_back(hit_at(*clause, cat(root, " relies on a list of exactly ", length, " items here.")));
    }
    return hits;
  };
}

Check prolog_size_check(const base::Fields& fields) {
  if (fields.find("max_lines") == nullptr && fields.find("max_predicates") == nullptr) {
    fields.fail("kind", "is prolog_size, which needs max_lines or max_predicates");
  }
  return [root = required_indicator(fields), most_lines = optional_limit(fields, "max_lines"),
          most_predicates = optional_limit(fields, "max_predicates")](const SourceSet& set) {
    const prolog::Program program = prolog::read_program(set);
    const Clause* first = nullptr;
    std::set<std::string> predicates;
    std::set<std::pair<std::string_view, int>> lines;
    for (const Clause* clause : prolog::clauses_used_by(program, root)) {
      if (first == nullptr && clause->predicate == root) first = clause;
      predicates.insert(clause->predicate);
      for (const int line : clause->sentence.lines) lines.emplace(clause->file, line);
    }
    std::vector<Hit> hits;
    const auto check = [&](std::size_t count, std::size_t most, std::string_view unit) {
      if (first == nullptr || count <= most) return;
      hits.push_back(hit_at(*first, cat(root, " and what it calls take ", base::counted(count, unit),
                                        ", and the limit is ", most, ".")));
    };
    check(lines.size(), most_lines, "line");
    check(predicates.size(), most_predicates, "predicate");
    return hits;
  };
}

}  // namespace judge::model
