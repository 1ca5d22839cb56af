// A submission's Prolog clauses, and what each of them calls. Predicates are named as "append/3".
#pragma once

#include <list>
#include <set>
#include <string>
#include <vector>

#include "judge/model/source/prolog_terms.hpp"
#include "judge/model/source/rules.hpp"

namespace judge::model::prolog {

// A term where it is run, not merely mentioned: in a body, or handed to a built-in that calls it.
struct Goal {
  std::string predicate;  // with the arguments that call/N or maplist/N would add
  const Term* term;
};

struct Clause {
  std::string file;
  Sentence sentence;
  std::string predicate;       // empty for a directive
  const Term* head = nullptr;  // into the sentence, as are the goals; null for a directive
  std::vector<Goal> goals;

  bool is_fact() const { return head == &sentence.term; }
};

// This is a std::list because clauses point into themselves and must not move. It is empty for a
// submission in another language.
using Program = std::list<Clause>;
Program read_program(const SourceSet& set);

// The clauses of `root`, and of all that it calls, directly or not, in the order of the source.
std::vector<const Clause*> clauses_used_by(const Program& program, const std::string& root);

std::string indicator(const Term& term, std::size_t added_arguments = 0);

}  // namespace judge::model::prolog
