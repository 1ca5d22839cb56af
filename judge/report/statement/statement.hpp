// A pack's statement as HTML that is safe to put into a page.
//
// The page finishes two kinds of element. A `span.math` holds TeX, and is `.display` too if it stands apart.
// An empty `div.sample` is the place of the sample whose index is its `data-sample`.
#pragma once

#include "judge/model/pack/pack.hpp"
#include "judge/report/markup.hpp"

namespace judge::report {

// From Markdown or LaTeX. Empty if there is only a PDF, or no statement. `samples` is how many can be placed.
Html statement_html(const model::Pack& pack, std::size_t samples);

}  // namespace judge::report
