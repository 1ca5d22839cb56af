// The modules, packages and headers that a source file names in its import statements.
#pragma once

#include <string>
#include <vector>

#include "judge/model/source/lexer.hpp"

namespace judge::model {

struct Import {
  std::string name;  // as the language writes it: "os.path", "std::fs", "sys/socket.h"
  int line = 0;
  bool in_angle_brackets = false;
};

// `from a import b` gives "a.b", and `use a::{b, c}` gives "a::b" and "a::c".
std::vector<Import> find_imports(const std::vector<Token>& tokens, Syntax syntax);

// The name that starts at this token, with the parts that dots join to it.
std::string dotted_name_at(const std::vector<Token>& tokens, std::size_t at);

// The package that a Java file starts by declaring, or "".
std::string package_of(const std::vector<Token>& tokens);

}  // namespace judge::model
