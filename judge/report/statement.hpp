// A pack's statement as HTML that is safe to put into a page.
#pragma once

#include "judge/model/pack/pack.hpp"
#include "judge/report/markup.hpp"

namespace judge::report {

// Raw HTML stays text. Only links to the web or to mail are kept, and only pictures below `folder`, inlined.
Html markdown_to_html(std::string_view markdown, const fs::path& folder);

// Markdown is rendered and LaTeX shown as it is. Empty for a PDF, or if there is no statement.
Html statement_html(const model::Pack& pack);

}  // namespace judge::report
