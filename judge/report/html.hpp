// Self-contained HTML pages: each is one file that loads nothing else, so it can be mailed or archived.
// The styles and scripts come from share/judge/web. These functions may be called from several threads.
#pragma once

#include "judge/model/result/result.hpp"
#include "judge/model/result/student_view.hpp"
#include "judge/model/result/verdict.hpp"
#include "judge/report/markup.hpp"

namespace judge::report {

// A whole page, light and dark, with a top bar that holds `title`. It has base.css, which lists the classes
// that `body` can use, and one more of the stylesheets in judge/report/web/style.
std::string html_page(std::string_view title, const Html& body, const std::string& stylesheet);

// A verdict's code, in its colour.
Html html_verdict(model::Verdict verdict);

// The page for one result, with a replay of each test that has a scene. `preface` goes above it.
std::string html_report(const model::Result& result, std::string_view title, const Html& preface = {});
std::string html_report(const model::StudentResult& result, std::string_view title, const Html& preface);

// Whether the text starts as each of these pages does.
bool is_own_page(std::string_view text);

}  // namespace judge::report
