// A statement in Markdown: CommonMark with tables, maths, footnotes and the package format's sample markers.
#pragma once

#include <string_view>

#include "judge/report/statement/parts.hpp"

namespace judge::report {

// Of raw HTML, comments are dropped, and <img> and <br> are followed. The rest stays text.
Html markdown_to_html(std::string_view markdown, StatementParts& parts);

}  // namespace judge::report
