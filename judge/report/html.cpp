#include "judge/report/html.hpp"

#include <fmt/format.h>

#include "judge/base/files.hpp"
#include "judge/base/places.hpp"
#include "judge/base/url.hpp"
#include "judge/base/words.hpp"
#include "judge/model/result/result_json.hpp"

namespace judge::report {
namespace {

constexpr std::string_view kPageShell = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{0}">
<title>{1}</title>
<style>
{2}</style>
</head>
<body>
<header class="top"><span class="brand">judge</span><h1>{1}</h1></header>
<main>
{3}
</main>
</body>
</html>
)";

constexpr std::string_view kContentSecurityPolicy =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline' data:; img-src data:; "
    "base-uri 'none'";

// Without a '<', no text can end the script element or open a comment in it.
Html json_in_script(const json::value& value) {
  return Html::trusted(base::replace_all(base::to_json_text(value), "<", "\\u003c"));
}

// The modules stay modules: each becomes a data: URL. Such a URL has no folder for "./" to refer to,
// so they import each other by the names in an import map.
Html report_scripts() {
  json::object modules;
  for (const auto& [name, source] : base::read_tree(base::data_path("web/report"))) {
    if (!name.ends_with(".js")) continue;
    modules["judge/" + name] = base::data_url("text/javascript;charset=utf-8",
                                              base::replace_all(source, " from './", " from 'judge/"));
  }
  return html(R"(<script type="importmap">{}</script>
<script type="module">import 'judge/standalone.js';</script>)",
              json_in_script(json::object{{"imports", modules}}));
}

std::string points_text(std::optional<double> score, std::optional<double> most) {
  if (!score) return "no score";
  return most ? fmt::format("{:g} / {:g}", *score, *most) : fmt::format("{:g}", *score);
}

// The summary that is shown where scripts do not run, as in a mail program's or a course site's preview.
template <class AnyResult>
Html summary_without_scripts(const AnyResult& result) {
  Html rows;
  for (const model::GroupResult& group : result.groups) {
    rows += html("<tr><td>{}</td><td>{}</td><td>{}</td></tr>\n", group.name, html_verdict(group.verdict),
                 points_text(group.score, group.max_score));
  }
  return html(R"(<noscript><section class="card">
<h2>{}: {}</h2>
<p class="message">{}</p>{}
<table>
{}</table>
<p class="muted">The tests' details and replays need JavaScript.</p>
</section></noscript>)",
              model::title_of(result.verdict, result.reason), points_text(result.score, result.max_score),
              result.message,
              result.hint.empty() ? Html() : html(R"(<p class="hint">Hint: {}</p>)", result.hint), rows);
}

const std::string& stylesheet_text(const std::string& name) {
  static const Files all = base::read_tree(base::data_path("web/style"));
  return all.at(name);
}

template <class AnyResult>
std::string result_page(const AnyResult& result, std::string_view title, const Html& preface) {
  static const Html scripts = report_scripts();
  return html_page(title,
                   html("{}{}\n<script type=\"application/json\" id=\"result\">{}</script>\n{}", preface,
                        summary_without_scripts(result), json_in_script(model::to_json(result)), scripts),
                   "report.css");
}

}  // namespace

std::string html_page(std::string_view title, const Html& body, const std::string& stylesheet) {
  const Html style = Html::trusted(stylesheet_text("base.css") + stylesheet_text(stylesheet));
  return html(kPageShell, Html::trusted(std::string(kContentSecurityPolicy)), title, style, body).markup();
}

bool is_own_page(std::string_view text) {
  return text.starts_with(kPageShell.substr(0, kPageShell.find('{'))) &&
         text.find(R"(<span class="brand">judge</span>)") != std::string_view::npos;
}

Html html_verdict(model::Verdict verdict) {
  return html(R"(<abbr class="verdict" data-verdict="{0}" title="{1}">{0}</abbr>)",
              model::verdict_code(verdict), model::verdict_title(verdict));
}

std::string html_report(const model::Result& result, std::string_view title, const Html& preface) {
  return result_page(result, title, preface);
}

std::string html_report(const model::StudentResult& result, std::string_view title, const Html& preface) {
  return result_page(result, title, preface);
}

}  // namespace judge::report
