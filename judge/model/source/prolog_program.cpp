#include "judge/model/source/prolog_program.hpp"

#include <map>

namespace judge::model::prolog {
namespace {

// The positions of the arguments that a control construct or built-in runs as goals.
std::vector<std::size_t> goal_positions(const Term& term) {
  const std::string name = indicator(term);
  if (is_one_of(name, {",/2", ";/2", "|/2", "->/2", "*->/2", "forall/2"})) return {0, 1};
  if (is_one_of(name, {"\\+/1", "not/1", "once/1", "ignore/1", "initialization/1", "call_det/2"})) return {0};
  if (is_one_of(name, {"findall/3", "findall/4", "bagof/3", "setof/3", "^/2", ":/2"})) return {1};
  if (name == "catch/3") return {0, 2};
  return {};
}

void collect_goals(const Term& term, std::size_t added, std::vector<Goal>& goals) {
  if (term.kind != Term::Kind::compound) return;
  goals.push_back({indicator(term, added), &term});
  if (!term.arguments.empty() && is_one_of(term.name, {"call", "call_with_args", "maplist"})) {
    collect_goals(term.arguments[0], term.arguments.size() - 1 + added, goals);
  } else if (added == 0) {
    for (const std::size_t position : goal_positions(term)) collect_goals(term.arguments[position], 0, goals);
  }
}

// In a grammar rule's body each nonterminal gains two arguments, and only goals in braces run as written.
void collect_grammar_goals(const Term& term, std::vector<Goal>& goals) {
  if (term.is("{}", 1)) return collect_goals(term.arguments[0], 0, goals);
  if (!is_one_of(indicator(term), {",/2", ";/2", "|/2", "->/2", "\\+/1"}))
    return collect_goals(term, 2, goals);
  for (const Term& part : term.arguments) collect_grammar_goals(part, goals);
}

void analyse(Clause& clause) {
  const Term& term = clause.sentence.term;
  if (term.is(":-", 1) || term.is("?-", 1)) return collect_goals(term.arguments[0], 0, clause.goals);
  const bool rule = term.is(":-", 2);
  const bool grammar = term.is("-->", 2);
  clause.head = rule || grammar ? &term.arguments.front() : &term;
  clause.predicate = indicator(*clause.head, grammar ? 2 : 0);
  if (rule) collect_goals(term.arguments[1], 0, clause.goals);
  if (grammar) collect_grammar_goals(term.arguments[1], clause.goals);
}

}  // namespace

std::string indicator(const Term& term, std::size_t added_arguments) {
  return term.name + "/" + std::to_string(term.arguments.size() + added_arguments);
}

Program read_program(const SourceSet& set) {
  Program program;
  if (set.syntax != Syntax::prolog) return program;
  for (const std::string& file : set.sources) {
    for (Sentence& sentence : read_sentences(set.files.at(file))) {
      analyse(program.emplace_back(Clause{.file = file, .sentence = std::move(sentence)}));
    }
  }
  return program;
}

std::vector<const Clause*> clauses_used_by(const Program& program, const std::string& root) {
  std::map<std::string, std::set<std::string>> callees;
  for (const Clause& clause : program) {
    for (const Goal& goal : clause.goals) callees[clause.predicate].insert(goal.predicate);
  }
  std::set<std::string> used{root};
  for (std::vector<std::string> pending{root}; !pending.empty();) {
    const std::set<std::string>& called = callees[pending.back()];
    pending.pop_back();
    for (const std::string& predicate : called) {
      if (used.insert(predicate).second) pending.push_back(predicate);
    }
  }
  std::vector<const Clause*> clauses;
  for (const Clause& clause : program) {
    if (used.contains(clause.predicate)) clauses.push_back(&clause);
  }
  return clauses;
}

}  // namespace judge::model::prolog
