// A statement in LaTeX, in the subset that the package format asks for. It runs no TeX.
#pragma once

#include <string_view>

#include "judge/report/statement/parts.hpp"

namespace judge::report {

// Of a command or an environment that it does not know, the text is kept.
Html latex_to_html(std::string_view latex, StatementParts& parts);

}  // namespace judge::report
