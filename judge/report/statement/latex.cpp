#include "judge/report/statement/latex.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <utility>

#include "judge/base/files.hpp"
#include "judge/base/unicode.hpp"
#include "judge/base/words.hpp"
#include "judge/report/statement/latex_source.hpp"
#include "judge/report/statement/latex_words.hpp"

namespace judge::report {
namespace {

constexpr int kDeepestNesting = 40;

// Text and blocks in their order. Each run of text becomes a paragraph, and an empty block only ends one.
class Flow {
 public:
  void add_text(const Html& text) {
    if (pieces_.empty() || pieces_.back().is_block) pieces_.emplace_back();
    pieces_.back().markup += text;
  }

  void add_block(Html block) { pieces_.push_back({std::move(block), true}); }

  // Its text is put into that element, if one is named.
  void add(const Flow& more, std::string_view element = {}) {
    for (const Piece& piece : more.pieces_) {
      piece.is_block
          ? add_block(piece.markup)
          : add_text(element.empty() ? piece.markup : html("<{0}>{1}</{0}>", element, piece.markup));
    }
  }

  Html paragraphs() const {
    Html all;
    for (const auto& [markup, is_block] : pieces_)
      all += is_block || base::trim(markup.markup()).empty() ? markup : html("<p>{}</p>", markup);
    return all;
  }

  Html run_together() const {
    Html all;
    for (const Piece& piece : pieces_) all += piece.markup;
    return all;
  }

 private:
  struct Piece {
    Html markup;
    bool is_block = false;
  };

  std::vector<Piece> pieces_;
};

Html formula(std::string_view tex, bool display) {
  return html(R"(<span class="math{}">{}</span>)", display ? " display" : "", tex);
}

// The 0.4 of "width=0.4\textwidth"; 0 for any other size.
double share_of_width(std::string_view options) {
  const std::size_t start = options.find("width=");
  const std::size_t end = options.find('\\', start);
  if (end == std::string_view::npos) return 0;
  const std::string_view number = base::trim(options.substr(start + 6, end - start - 6));
  return number.empty() ? 1 : base::parse_number(number).value_or(0);
}

class LatexRenderer {
 public:
  LatexRenderer(StatementParts& parts, std::map<std::string, int> figure_numbers)
      : parts_(parts), figure_numbers_(std::move(figure_numbers)) {}

  Flow flow(std::string_view text) {
    Flow out;
    if (depth_ == kDeepestNesting) {
      out.add_text(text);
      return out;
    }
    ++depth_;
    for (LatexReader reader{text}; !reader.rest.empty();) add_next(reader, out);
    --depth_;
    return out;
  }

 private:
  Html phrase(std::string_view text) { return flow(text).run_together(); }

  void add_next(LatexReader& reader, Flow& out) {
    const auto [ligature, meaning] = latex_ligature(reader.rest);
    if (reader.take("$")) {
      const bool display = reader.take("$");
      out.add_text(formula(reader.until(display ? "$$" : "$"), display));
    } else if (reader.rest[0] == '{') {
      out.add(flow(reader.argument()));
    } else if (reader.rest[0] == '\\') {
      add_command(reader, out);
    } else if (reader.take("\n")) {
      reader.rest.remove_prefix(std::min(reader.rest.find_first_not_of(" \t"), reader.rest.size()));
      reader.rest.starts_with('\n') ? out.add_block({}) : out.add_text("\n");
    } else if ((!in_code_ || ligature == "~") && reader.take(ligature)) {
      out.add_text(meaning);
    } else if (!reader.take("}")) {
      const std::string_view plain = reader.rest.substr(0, reader.rest.find_first_of("${}\\\n-`'<>~", 1));
      out.add_text(plain);
      reader.take(plain);
    }
  }

  void add_styled(std::string_view text, std::string_view element, Flow& out) {
    const bool was_in_code = std::exchange(in_code_, in_code_ || element == "code");
    out.add(flow(text), element);
    in_code_ = was_in_code;
  }

  void add_command(LatexReader& reader, Flow& out) {
    const std::string_view name = reader.command();
    if (name == "verb") return out.add_text(html("<code>{}</code>", reader.verb_text()));
    if (name == "(" || name == "[")
      return out.add_text(formula(reader.until(name == "(" ? "\\)" : "\\]"), name == "["));
    if (name == "\\" || name == "newline") {
      if (reader.take("[")) reader.until("]");
      return out.add_text(html("<br>"));
    }
    if (!name.empty() && std::isalpha(static_cast<unsigned char>(name[0])) != 0) {
      reader.take("*");
      reader.skip_spaces();
    }
    if (const auto symbol = latex_symbol(name); !symbol.empty()) return out.add_text(symbol);
    if (const auto mark = latex_accent(name); !mark.empty()) {
      const Html letter = phrase(reader.argument());
      return out.add_text(
          letter.empty() ? Html(name) : Html::trusted(base::composed(letter.markup() + std::string(mark))));
    }
    if (const auto element = latex_style(name); !element.empty())
      return add_styled(reader.argument(), element, out);
    if (const auto element = latex_declaration(name); !element.empty())
      return add_styled(std::exchange(reader.rest, {}), element, out);
    if (const auto element = latex_block(name); !element.empty()) {
      reader.optional_argument();
      return out.add_block(html("<{0}>{1}</{0}>", element, phrase(reader.argument())));
    }
    if (name == "problemname" && !reader.rest.starts_with('{')) return;
    for (int left = latex_unshown_arguments(name); left > 0; --left) {
      reader.optional_argument();
      reader.argument();
    }
    add_special(name, reader, out);
  }

  void add_special(std::string_view name, LatexReader& reader, Flow& out) {
    if (name == "begin") return add_environment(reader, out);
    if (name == "par") return out.add_block({});
    if (name == "nextsample") return out.add_block(parts_.next_sample());
    if (name == "remainingsamples") return out.add_block(parts_.remaining_samples());
    if (name == "footnote") return out.add_text(parts_.footnote(flow(reader.argument()).paragraphs()));
    if (name == "ensuremath") return out.add_text(formula(reader.argument(), false));
    if (name == "ref" || name == "eqref")
      return out.add_text(std::to_string(figure_numbers_[std::string(reader.argument())]));
    if (name == "url" || name == "href") {
      const std::string address = base::replace_all(std::string(reader.argument()), "\\", "");
      const Html text = name == "url" ? Html(address) : phrase(reader.argument());
      out.add_text(is_safe_link(address) ? html(R"(<a href="{}" rel="noreferrer">{}</a>)", address, text)
                                         : text);
    } else if (name == "includegraphics") {
      const double share = share_of_width(reader.optional_argument().value_or(""));
      out.add_text(parts_.picture(std::string(base::trim(reader.argument())), share));
    } else if (name == "illustration") {
      reader.argument();
      const Html picture = parts_.picture(std::string(base::trim(reader.argument())));
      out.add_block(html(R"(<figure class="beside">{}<figcaption>{}</figcaption></figure>)", picture,
                         phrase(reader.argument())));
    } else if (name == "epigraph") {
      const Html words = flow(reader.argument()).paragraphs();
      out.add_block(html("<blockquote>{}<p>— {}</p></blockquote>", words, phrase(reader.argument())));
    }
  }

  void add_environment(LatexReader& reader, Flow& out) {
    const std::string_view written = reader.argument();
    const std::string_view name = written.substr(0, written.find('*'));
    LatexReader body{reader.environment_body(written)};
    if (name == "equation" || name == "displaymath" || name == "math" || name == "multline")
      return out.add_text(formula(body.rest, name != "math"));
    if (name == "align" || name == "eqnarray" || name == "gather")
      return out.add_text(formula(
          fmt::format("\\begin{{{0}}}{1}\\end{{{0}}}", name == "gather" ? "gathered" : "aligned", body.rest),
          true));
    if (!is_verbatim(name) || body.rest.starts_with('[')) body.optional_argument();
    static const std::map<std::string_view, int> unshown{{"tabular", 1},  {"tabularx", 2},   {"longtable", 1},
                                                         {"minipage", 1}, {"wrapfigure", 2}, {"subfigure", 1},
                                                         {"minted", 1},   {"multicols", 1}};
    for (int left = unshown.contains(name) ? unshown.at(name) : 0; left > 0; --left) body.argument();
    out.add_block(environment_block(name, body.rest));
  }

  Html environment_block(std::string_view name, std::string_view body) {
    if (is_verbatim(name)) return html("<pre>{}</pre>", body);
    if (name == "itemize" || name == "enumerate" || name == "description") return list(name, body);
    if (name == "tabular" || name == "tabularx" || name == "longtable") return table(body);
    if (name == "tikzpicture" || name == "picture")
      return html(R"(<p class="muted">[A drawing in LaTeX cannot be shown here.]</p>)");
    Html inner = flow(body).paragraphs();
    if (name == "Input" || name == "Output" || name == "Interaction")
      return html("<h2>{}</h2>{}", name, inner);
    if (name == "quote" || name == "quotation") return html("<blockquote>{}</blockquote>", inner);
    if (name == "center") return html(R"(<div class="centred">{}</div>)", inner);
    if (name == "figure" || name == "wrapfigure")
      return html(R"(<figure class="{}">{}</figure>)", name == "figure" ? "numbered" : "numbered beside",
                  inner);
    return inner;
  }

  Html list(std::string_view name, std::string_view body) {
    const std::vector<std::string_view> items = split_latex(body, "\\item");
    Html all;
    for (std::size_t i = 1; i < items.size(); ++i) {
      LatexReader item{items[i]};
      Flow text;
      if (const auto label = item.optional_argument())
        text.add_text(html("<strong>{}</strong> ", phrase(*label)));
      text.add(flow(item.rest));
      all += html("<li>{}</li>", text.paragraphs());
    }
    return html("<{0}>{1}</{0}>", name == "enumerate" ? "ol" : "ul", all);
  }

  Html table(std::string_view body) {
    Html rows;
    for (const std::string_view line : split_latex(body, "\\\\")) {
      LatexReader row{line};
      if (row.take("[")) row.until("]");
      const std::vector<std::string_view> texts = split_latex(row.rest, "&");
      Html cells;
      bool is_blank = texts.size() == 1;
      for (const std::string_view text : texts) {
        const auto [columns, contents] = cell(text);
        is_blank = is_blank && base::trim(contents.markup()).empty();
        cells += columns > 1 ? html(R"(<td colspan="{}">{}</td>)", columns, contents)
                             : html("<td>{}</td>", contents);
      }
      if (!is_blank) rows += html("<tr>{}</tr>", cells);
    }
    return html("<table>{}</table>", rows);
  }

  // How many columns it spans, and its contents. LaTeX has empty cells below one that spans rows, so that one
  // need not span them here.
  std::pair<int, Html> cell(std::string_view text) {
    const std::vector<std::string_view> halves = split_latex(text, "\\multicolumn");
    const int columns =
        halves.size() > 1 ? base::parse_integer<int>(LatexReader{halves[1]}.argument()).value_or(1) : 1;
    return {columns, phrase(text)};
  }

  StatementParts& parts_;
  int depth_ = 0;
  bool in_code_ = false;
  std::map<std::string, int> figure_numbers_;  // by label
};

// The page numbers the figures in the same way.
std::map<std::string, int> number_figures(std::string_view text) {
  std::map<std::string, int> numbers;
  std::map<std::string_view, int> counts;
  std::string_view kind;
  for (LatexReader reader{text}; reader.rest.find('\\') != std::string_view::npos;) {
    reader.rest.remove_prefix(reader.rest.find('\\'));
    const std::string_view name = reader.command();
    if (name == "label") numbers[std::string(reader.argument())] = counts[kind];
    if (name != "begin") continue;
    const std::string_view environment = reader.argument();
    if (environment == "figure" || environment == "figure*" || environment == "wrapfigure")
      ++counts[kind = "figure"];
    if (environment == "table" || environment == "equation") ++counts[kind = environment];
  }
  return numbers;
}

}  // namespace

Html latex_to_html(std::string_view latex, StatementParts& parts) {
  const std::string text = expanded_latex(latex, [&](const std::string& name) {
    const fs::path file = parts.file(name.ends_with(".tex") ? name : name + ".tex");
    return file.empty() ? "" : base::read_text(file);
  });
  const Html body = LatexRenderer(parts, number_figures(text)).flow(text).paragraphs();
  return body + parts.footnotes();
}

}  // namespace judge::report
