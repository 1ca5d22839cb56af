// Cuts a suite's source down to its samples, for students. It keeps what it knows to be needed, rather than
// drop what it knows to be secret: the samples, imports, setup, and each declaration that these name.
// Comments between declarations go too.
#pragma once

#include "judge/model/source/lexer.hpp"
#include "judge/model/suite/suite.hpp"

namespace judge::model {

// `samples` and `others` are the suite's cases. These two throw UserError if one function holds cases of both
// kinds, as its parameters cannot be told apart.
bool holds_other_cases(std::string_view source, Syntax syntax, const std::vector<SuiteCase>& samples,
                       const std::vector<SuiteCase>& others);
std::string samples_alone(std::string_view source, Syntax syntax, const std::vector<SuiteCase>& samples,
                          const std::vector<SuiteCase>& others);

}  // namespace judge::model
