#include "judge/report/similarity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "judge/base/encoding.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/report/html.hpp"

namespace judge::report {
namespace {

constexpr std::string_view kCaution =
    "These are leads for a person to look into, not verdicts. Short or tightly specified tasks make honest "
    "work alike.";

constexpr std::size_t kTones = 5;

std::string percent(const course::SimilarPair& pair) { return fmt::format("{:.0f}%", pair.similarity * 100); }

std::vector<const course::SimilarPair*> leads_of(const course::SimilarityReport& report) {
  std::vector<const course::SimilarPair*> leads;
  for (const course::SimilarPair& pair : report.pairs) {
    if (pair.lead) leads.push_back(&pair);
  }
  return leads;
}

std::string place_of(const course::NotCompared& skipped) {
  return skipped.file.empty() ? skipped.id : skipped.id + ": " + skipped.file;
}

json::object passage_json(const course::Passage& passage) {
  return {{"file", passage.file}, {"first_line", passage.first_line}, {"last_line", passage.last_line}};
}

// One side of one pair. A marked line links to the same match on the other side.
struct Side {
  course::Passage course::Match::* passage;
  std::string anchor;
  std::string other_anchor;
};

Html listing(const std::string& name, std::string_view bytes, const course::SimilarPair& pair,
             const Side& side) {
  const std::string text = base::clean_text(bytes.substr(0, course::kMostFileBytes));
  const std::vector<std::string_view> lines = base::split(text, '\n');
  std::vector<std::size_t> marks(lines.size() + 1, pair.matches.size());
  std::vector<Html> targets(lines.size() + 1);
  for (std::size_t index = 0; index < pair.matches.size(); ++index) {
    const course::Passage& passage = pair.matches[index].*side.passage;
    if (passage.file != name || passage.last_line > std::ssize(lines)) continue;
    std::fill(marks.begin() + passage.first_line, marks.begin() + passage.last_line + 1, index);
    targets[passage.first_line] += html(R"(<span id="{}{}"></span>)", side.anchor, index);
  }
  Html out = html("<b>{}</b>", name);
  for (std::size_t number = 1; number <= lines.size(); ++number) {
    const Html line = html("{}<i>{}</i>{}", targets[number], number, lines[number - 1]);
    out += marks[number] == pair.matches.size()
               ? html("<span>{}</span>", line)
               : html(R"(<a class="m{}" href="#{}{}">{}</a>)", marks[number] % kTones, side.other_anchor,
                      marks[number], line);
  }
  return out;
}

Html pane(const course::Work& work, const course::SimilarPair& pair, const Side& side) {
  std::set<std::string> names;
  for (const course::Match& match : pair.matches) names.insert((match.*side.passage).file);
  Html listings;
  for (const std::string& name : names) listings += listing(name, work.files.at(name), pair, side);
  return html(R"(<div><h3>{}{}</h3><pre tabindex="0">{}</pre></div>)", work.id,
              work.earlier ? " (an earlier year)" : "", listings);
}

Html side_by_side(const course::SimilarPair& pair, std::size_t number, const course::Work& a,
                  const course::Work& b) {
  const std::string left = fmt::format("p{}a", number);
  const std::string right = fmt::format("p{}b", number);
  return html(
      R"(<section class="card" id="p{}"><h2>{} alike, in {}</h2><div class="sides">{}{}</div></section>)"
      "\n",
      number, percent(pair), base::counted(pair.matches.size(), "passage"),
      pane(a, pair, {&course::Match::a, left, right}), pane(b, pair, {&course::Match::b, right, left}));
}

Html skipped_card(const course::SimilarityReport& report) {
  if (report.skipped.empty()) return {};
  Html items;
  for (const course::NotCompared& skipped : report.skipped) {
    items += html("<li>{}: {}</li>", place_of(skipped), skipped.reason);
  }
  return html(R"(<details class="card"><summary>Not compared ({})</summary><ul>{}</ul></details>)",
              report.skipped.size(), items);
}

}  // namespace

json::object to_json(const course::SimilarityReport& report) {
  json::array pairs;
  for (const course::SimilarPair& pair : report.pairs) {
    json::array matches;
    for (const course::Match& match : pair.matches) {
      matches.push_back(
          json::object{{"a", passage_json(match.a)}, {"b", passage_json(match.b)}, {"tokens", match.tokens}});
    }
    json::object entry{{"a", pair.a}, {"b", pair.b}, {"similarity", pair.similarity}, {"lead", pair.lead}};
    if (!matches.empty()) entry["matches"] = std::move(matches);
    pairs.push_back(std::move(entry));
  }
  json::array skipped;
  for (const course::NotCompared& each : report.skipped) {
    skipped.push_back(json::object{{"submission", each.id}, {"file", each.file}, {"reason", each.reason}});
  }
  json::object out{{"schema", 1}, {"compared", report.compared}};
  out["pairs"] = std::move(pairs);
  out["pairs_omitted"] = report.pairs_omitted;
  out["skipped"] = std::move(skipped);
  return out;
}

std::string to_text(const course::SimilarityReport& report) {
  constexpr std::size_t most_lines = 20;
  const auto leads = leads_of(report);
  std::string out = fmt::format("Compared {}.{}\n", base::counted(report.compared, "submission"),
                                leads.empty() ? " No two share any code." : "");
  const auto list = [&](std::size_t count, const auto& line) {
    for (std::size_t at = 0; at < std::min(count, most_lines); ++at) {
      out += base::printable(base::replace_all(line(at), "\n", "\\n")) + '\n';
    }
    if (count > most_lines) out += fmt::format("  and {} more, in --html and --json\n", count - most_lines);
  };
  if (!leads.empty()) out += fmt::format("{}\n\n", kCaution);
  list(leads.size(), [&](std::size_t at) {
    return fmt::format("{:>6}  {}  {}", percent(*leads[at]), leads[at]->a, leads[at]->b);
  });
  if (!report.skipped.empty()) out += "\nNot compared:\n";
  list(report.skipped.size(), [&](std::size_t at) {
    return fmt::format("  {}: {}", place_of(report.skipped[at]), report.skipped[at].reason);
  });
  return out;
}

std::string to_html(const course::SimilarityReport& report, const course::Cohort& cohort) {
  constexpr std::size_t most_shown = 100;
  constexpr std::size_t most_bytes = 8 << 20;
  std::map<std::string_view, const course::Work*> works;
  for (const course::Work& work : cohort.works) works[work.id] = &work;
  Html rows;
  Html sections;
  std::size_t number = 0;
  for (const course::SimilarPair* pair : leads_of(report)) {
    const bool shown =
        ++number <= most_shown && sections.markup().size() < most_bytes && !pair->matches.empty();
    if (shown) sections += side_by_side(*pair, number, *works.at(pair->a), *works.at(pair->b));
    rows += html(R"(<tr><td class="number">{}</td><td>{}</td><td>{}</td><td>{}</td></tr>)", percent(*pair),
                 pair->a, pair->b, shown ? html(R"(<a href="#p{}">Compare</a>)", number) : "");
  }
  const Html table =
      rows.empty() ? html("<p>No two share any code.</p>")
                   : html(R"(<p class="muted">A pair is listed unless closer pairs already connect the two. )"
                          R"(Click a marked line to see its match.</p><div class="scroll"><table><thead><tr>)"
                          R"(<th class="number">Alike</th><th>Submission</th><th>And</th><th>Code</th></tr>)"
                          R"(</thead><tbody>{}</tbody></table></div>)",
                          rows);
  return html_page(
      "Similar submissions",
      html(R"(<section class="card"><h2>{} compared</h2><p class="notice">{}</p>{}</section>{}{})",
           base::counted(report.compared, "submission"), kCaution, table, skipped_card(report), sections),
      "similarity.css");
}

}  // namespace judge::report
