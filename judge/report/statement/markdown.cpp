#include "judge/report/statement/markdown.hpp"

#include <md4c-html.h>

#include <algorithm>
#include <map>

#include "judge/base/url.hpp"
#include "judge/base/words.hpp"

namespace judge::report {
namespace {

// md4c knows no footnotes, so their texts are taken out before it reads the rest.
struct MarkdownSource {
  std::string body;
  std::map<std::string, std::string> footnotes;  // by their mark, "[^a]", as md4c writes it
};

// `in_comment` is carried from line to line.
std::string without_html_comments(std::string_view line, bool& in_comment) {
  std::string kept;
  for (bool in_code = false; !line.empty(); line.remove_prefix(1)) {
    if (in_comment && line.starts_with("-->")) {
      in_comment = false;
      line.remove_prefix(2);
      continue;
    }
    in_comment = in_comment || (!in_code && line.starts_with("<!--"));
    if (in_comment) continue;
    in_code = in_code != (line[0] == '`');
    kept += line[0];
  }
  return kept;
}

MarkdownSource set_footnotes_apart(std::string_view markdown) {
  MarkdownSource source;
  std::string* footnote = nullptr;
  std::string fence;
  bool in_comment = false;
  bool after_blank = false;
  for (const std::string_view whole : base::split(markdown, '\n')) {
    const std::string_view start = base::trim(whole).substr(0, 3);
    const bool was_fenced = !fence.empty();
    if (!in_comment && (start == "```" || start == "~~~") && (!was_fenced || start == fence))
      fence = was_fenced ? "" : start;
    const bool is_code = was_fenced || !fence.empty();
    std::string line = is_code ? std::string(whole) : without_html_comments(whole, in_comment);
    const std::size_t indent = std::min(line.find_first_not_of(" \t"), line.size());
    const std::size_t end = line.find(']');
    if (!is_code && line.starts_with("[^") && end != std::string::npos && line.substr(end, 2) == "]:") {
      footnote = &source.footnotes[Html(line.substr(0, end + 1)).markup()];
      line.erase(0, end + 2);
    } else if (is_code || (after_blank && indent == 0 && !line.empty())) {
      footnote = nullptr;
    }
    // md4c takes a table's second row only with three dashes or more in each cell.
    if (!is_code && line.find('|') != std::string::npos &&
        line.find_first_not_of("|-: ") == std::string::npos)
      line = base::replace_all(line, "-", "---");
    after_blank = base::trim(line).empty();
    if (footnote != nullptr) *footnote += std::string(base::trim(line)) + '\n';
    source.body += (footnote != nullptr ? "" : line) + '\n';
  }
  return source;
}

// The value of `name="..."` in a tag, whose quotation marks are written as `quote`.
std::string attribute_in(std::string_view tag, const std::string& name, const std::string& quote) {
  const std::size_t at = tag.find(" " + name + "=" + quote);
  if (at == std::string_view::npos) return {};
  tag.remove_prefix(at + name.size() + 2 + quote.size());
  return std::string(tag.substr(0, tag.find(quote)));
}

std::string picture_name(const std::string& address) {
  return base::join(base::parse_target(base::replace_all(address, "&amp;", "&")).segments, "/");
}

// Rewrites what md4c made. That escapes every '<' and '"' of the text, so each tag is its own.
class MarkdownRenderer {
 public:
  MarkdownRenderer(StatementParts& parts, std::map<std::string, std::string> footnotes)
      : parts_(parts), footnotes_(std::move(footnotes)) {}

  Html render(std::string_view markdown) {
    std::string made;
    const auto append = [](const MD_CHAR* text, MD_SIZE size, void* target) {
      static_cast<std::string*>(target)->append(text, size);
    };
    md_html(markdown.data(), static_cast<MD_SIZE>(markdown.size()), append, &made,
            MD_FLAG_NOHTML | MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_LATEXMATHSPANS, 0);
    std::string out;
    bool is_literal = false;
    for (std::string_view rest = made; !rest.empty();) {
      if (rest[0] == '<') {
        const std::string_view tag = rest.substr(0, std::min(rest.find('>'), rest.size() - 1) + 1);
        is_literal = tag.starts_with("<code") || tag.starts_with("<x-equation");
        out += rewritten_tag(tag);
        rest.remove_prefix(tag.size());
      } else if (is_literal || !replace_marker(rest, out)) {
        out += rest[0];
        rest.remove_prefix(1);
      }
    }
    return Html::trusted(base::replace_all(out, "<p></p>", ""));
  }

 private:
  std::string rewritten_tag(std::string_view tag) {
    if (tag.starts_with("<x-equation"))
      return tag == "<x-equation>" ? R"(<span class="math">)" : R"(<span class="math display">)";
    if (tag == "</x-equation>") return "</span>";
    if (tag.starts_with("<a ")) {
      const std::string address = attribute_in(tag, "href", "\"");
      return is_safe_link(address) ? fmt::format(R"(<a href="{}" rel="noreferrer">)", address) : "<a>";
    }
    if (!tag.starts_with("<img ")) return std::string(tag);
    return parts_
        .picture(picture_name(attribute_in(tag, "src", "\"")), 0,
                 Html::trusted(attribute_in(tag, "alt", "\"")))
        .markup();
  }

  // If the text starts with a marker, takes it off and appends what it stands for.
  bool replace_marker(std::string_view& rest, std::string& out) {
    if (rest[0] != '{' && rest[0] != '[' && rest[0] != '&') return false;
    const std::string_view near = rest.substr(0, std::min(rest.substr(0, 500).find('<'), std::size_t{500}));
    const std::string_view closing = rest[0] == '{' ? "}}" : rest[0] == '[' ? "]" : "&gt;";
    if (near.find(closing) == std::string_view::npos) return false;
    const std::string marker(near.substr(0, near.find(closing) + closing.size()));
    if (marker == "{{nextsample}}" || marker == "{{remainingsamples}}") {
      out += (marker == "{{nextsample}}" ? parts_.next_sample() : parts_.remaining_samples()).markup();
    } else if (marker == "&lt;br&gt;" || marker == "&lt;br/&gt;" || marker == "&lt;br /&gt;") {
      out += "<br>";
    } else if (marker.starts_with("&lt;img ")) {
      out += parts_.picture(picture_name(attribute_in(marker, "src", "&quot;"))).markup();
    } else if (footnotes_.contains(marker)) {
      if (!marks_.contains(marker))
        marks_[marker] = parts_.footnote(MarkdownRenderer(parts_, {}).render(footnotes_[marker]));
      out += marks_[marker].markup();
    } else {
      return false;
    }
    rest.remove_prefix(marker.size());
    return true;
  }

  StatementParts& parts_;
  std::map<std::string, std::string> footnotes_;
  std::map<std::string, Html> marks_;  // of the footnotes met so far
};

}  // namespace

Html markdown_to_html(std::string_view markdown, StatementParts& parts) {
  MarkdownSource source = set_footnotes_apart(markdown);
  const Html body = MarkdownRenderer(parts, std::move(source.footnotes)).render(source.body);
  return body + parts.footnotes();
}

}  // namespace judge::report
