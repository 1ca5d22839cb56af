// What LaTeX's commands and ligatures mean, as tables.
#pragma once

#include <string_view>
#include <utility>

namespace judge::report {

// Each gives an empty text, or 0, for a name that is not of its kind.
std::string_view latex_symbol(std::string_view command);       // \ldots
std::string_view latex_accent(std::string_view command);       // the combining mark of \'
std::string_view latex_style(std::string_view command);        // the element for the argument of \textbf
std::string_view latex_declaration(std::string_view command);  // the element for what follows \bf
std::string_view latex_block(std::string_view command);        // the element for the argument of \section
int latex_unshown_arguments(std::string_view command);         // \vspace has 1

// The ligature that the text starts with, and what it stands for.
std::pair<std::string_view, std::string_view> latex_ligature(std::string_view text);

}  // namespace judge::report
