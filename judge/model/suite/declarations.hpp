// Splits a suite's source into its declarations, by brackets and indentation alone.
#pragma once

#include <string_view>
#include <vector>

#include "judge/model/source/lexer.hpp"

namespace judge::model {

// A statement, a function, a class or a preprocessor line, with its decorators or annotations.
struct Declaration {
  std::vector<Token> tokens;         // all of them; never empty
  std::size_t body = 0;              // for a class or namespace, the number of tokens before its members
  std::vector<Declaration> members;  // of a class, a namespace or an extern "C" block
};

// For Python, Java, C and C++. The tokens refer to `source`.
std::vector<Declaration> declarations_in(std::string_view source, Syntax syntax);

// The index of its first token after any decorators or annotations.
std::size_t after_annotations(const std::vector<Token>& tokens);

}  // namespace judge::model
