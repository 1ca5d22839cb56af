// Reads Prolog source as terms, with GNU Prolog's operators and those that the file declares.
// It is more lenient about priorities than a compiler, and leaves out a clause that it cannot read.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace judge::model::prolog {

struct Term {
  // An atom is a compound without arguments. An open list's last argument is its tail.
  enum class Kind { compound, variable, number, string, list, open_list };
  Kind kind = Kind::compound;
  std::string name;  // an atom's, without quotes; empty for a list
  std::vector<Term> arguments;
  int line = 0;
  int height = 1;  // bounded, so that any walk over a term may recurse

  bool is(std::string_view functor, std::size_t arity) const {
    return kind == Kind::compound && name == functor && arguments.size() == arity;
  }
};

struct Sentence {
  Term term;
  std::set<int> lines;  // those that hold its tokens
};

std::vector<Sentence> read_sentences(std::string_view source);

// Whether the terms are equal, ignoring layout and redundant quotes.
bool same_term(const Term& a, const Term& b);

}  // namespace judge::model::prolog
