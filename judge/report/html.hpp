// Self-contained HTML pages: each is one file that loads nothing else, so it can be mailed or archived.
// The styles and scripts come from share/judge/web. These functions may be called from several threads.
#pragma once

#include <string>
#include <string_view>

#include "judge/model/result/result.hpp"

namespace judge {

// A whole page with the shared stylesheet, light and dark, and a top bar that holds `title`, which is text.
// `body` is markup that the caller has escaped; it may bring its own <style> and <script>.
// judge/report/web/style/base.css lists the classes that it can use.
std::string html_page(std::string_view title, std::string_view body);

// Markup for a verdict's code, in its colour.
std::string html_verdict(Verdict verdict);

// The page for one result, with a replay of each test that has a scene. It holds all of `result`:
// pass a student's copy through for_student first. `preface` is escaped markup that goes above it.
std::string html_report(const Result& result, std::string_view title, std::string_view preface = {});

}  // namespace judge
