#include "judge/report/similarity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "judge/base/encoding.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/report/html.hpp"

namespace judge::similarity {
namespace {

constexpr std::string_view kCaution =
    "These are leads for a person to look into, not verdicts. Short or tightly specified tasks make honest "
    "work alike.";

constexpr std::string_view kStyle = R"(<style>
.sides { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 12px; align-items: start; }
.sides h3 { margin: 0 0 6px; overflow-wrap: anywhere; }
.sides pre { max-height: 75vh; padding: 0 0 8px; }
.sides pre > * { display: block; min-width: max-content; padding: 0 10px; }
.sides pre > b { margin: 8px 0 4px; }
.sides i { display: inline-block; width: 4ch; margin-right: 2ch; color: var(--muted); font-style: normal;
           text-align: right; user-select: none; }
.sides a { color: inherit; text-decoration: none; box-shadow: inset 3px 0 var(--tone);
           background: color-mix(in srgb, var(--tone) 14%, transparent); }
.sides :target { scroll-margin: 30vh; }
.sides a:has(:target) { outline: 2px solid var(--tone); outline-offset: -2px; }
.m0 { --tone: var(--accent); } .m1 { --tone: var(--warn); } .m2 { --tone: var(--good); }
.m3 { --tone: var(--odd); } .m4 { --tone: var(--bad); }
@media (max-width: 640px) { .sides { grid-template-columns: minmax(0, 1fr); } }
</style>
)";
constexpr std::size_t kTones = 5;

std::string percent(const Pair& pair) { return fmt::format("{:.0f}%", pair.similarity * 100); }

std::vector<const Pair*> leads_of(const Report& report) {
  std::vector<const Pair*> leads;
  for (const Pair& pair : report.pairs) {
    if (pair.lead) leads.push_back(&pair);
  }
  return leads;
}

std::string place_of(const Skipped& skipped) {
  return skipped.file.empty() ? skipped.id : skipped.id + ": " + skipped.file;
}

json::object passage_json(const Passage& passage) {
  return {{"file", passage.file}, {"first_line", passage.first_line}, {"last_line", passage.last_line}};
}

// One side of one pair. A marked line links to the same match on the other side.
struct Side {
  Passage Match::* passage;
  std::string anchor;
  std::string other_anchor;
};

std::string listing(const std::string& name, std::string_view bytes, const Pair& pair, const Side& side) {
  const std::string text = clean_text(bytes.substr(0, kMostFileBytes));
  const std::vector<std::string_view> lines = split(text, '\n');
  std::vector<std::size_t> marks(lines.size() + 1, pair.matches.size());
  std::vector<std::string> targets(lines.size() + 1);
  for (std::size_t index = 0; index < pair.matches.size(); ++index) {
    const Passage& passage = pair.matches[index].*side.passage;
    if (passage.file != name || passage.last_line > std::ssize(lines)) continue;
    std::fill(marks.begin() + passage.first_line, marks.begin() + passage.last_line + 1, index);
    targets[passage.first_line] += fmt::format(R"(<span id="{}{}"></span>)", side.anchor, index);
  }
  std::string out = fmt::format("<b>{}</b>", escape_markup(name));
  for (std::size_t number = 1; number <= lines.size(); ++number) {
    const std::string line =
        fmt::format("{}<i>{}</i>{}", targets[number], number, escape_markup(lines[number - 1]));
    out += marks[number] == pair.matches.size()
               ? fmt::format("<span>{}</span>", line)
               : fmt::format(R"(<a class="m{}" href="#{}{}">{}</a>)", marks[number] % kTones,
                             side.other_anchor, marks[number], line);
  }
  return out;
}

std::string pane(const Work& work, const Pair& pair, const Side& side) {
  std::set<std::string> names;
  for (const Match& match : pair.matches) names.insert((match.*side.passage).file);
  std::string listings;
  for (const std::string& name : names) listings += listing(name, work.files.at(name), pair, side);
  return fmt::format(R"(<div><h3>{}{}</h3><pre tabindex="0">{}</pre></div>)", escape_markup(work.id),
                     work.earlier ? " (an earlier year)" : "", listings);
}

std::string side_by_side(const Pair& pair, std::size_t number, const Work& a, const Work& b) {
  const std::string left = fmt::format("p{}a", number);
  const std::string right = fmt::format("p{}b", number);
  return fmt::format(
      R"(<section class="card" id="p{}"><h2>{} alike, in {}</h2><div class="sides">{}{}</div></section>)"
      "\n",
      number, percent(pair), counted(pair.matches.size(), "passage"), pane(a, pair, {&Match::a, left, right}),
      pane(b, pair, {&Match::b, right, left}));
}

std::string skipped_card(const Report& report) {
  if (report.skipped.empty()) return {};
  std::string items;
  for (const Skipped& skipped : report.skipped) {
    items += fmt::format("<li>{}: {}</li>", escape_markup(place_of(skipped)), escape_markup(skipped.reason));
  }
  return fmt::format(R"(<details class="card"><summary>Not compared ({})</summary><ul>{}</ul></details>)",
                     report.skipped.size(), items);
}

}  // namespace

json::object to_json(const Report& report) {
  json::array pairs;
  for (const Pair& pair : report.pairs) {
    json::array matches;
    for (const Match& match : pair.matches) {
      matches.push_back(
          json::object{{"a", passage_json(match.a)}, {"b", passage_json(match.b)}, {"tokens", match.tokens}});
    }
    json::object entry{{"a", pair.a}, {"b", pair.b}, {"similarity", pair.similarity}, {"lead", pair.lead}};
    if (!matches.empty()) entry["matches"] = std::move(matches);
    pairs.push_back(std::move(entry));
  }
  json::array skipped;
  for (const Skipped& each : report.skipped) {
    skipped.push_back(json::object{{"submission", each.id}, {"file", each.file}, {"reason", each.reason}});
  }
  json::object out{{"schema", 1}, {"compared", report.compared}};
  out["pairs"] = std::move(pairs);
  out["pairs_omitted"] = report.pairs_omitted;
  out["skipped"] = std::move(skipped);
  return out;
}

std::string to_text(const Report& report) {
  constexpr std::size_t most_lines = 20;
  const auto leads = leads_of(report);
  std::string out = fmt::format("Compared {}.{}\n", counted(report.compared, "submission"),
                                leads.empty() ? " No two share any code." : "");
  const auto list = [&](std::size_t count, const auto& line) {
    for (std::size_t at = 0; at < std::min(count, most_lines); ++at) {
      out += printable(replace_all(line(at), "\n", "\\n")) + '\n';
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

std::string to_html(const Report& report, const Cohort& cohort) {
  constexpr std::size_t most_shown = 100;
  constexpr std::size_t most_bytes = 8 << 20;
  std::map<std::string_view, const Work*> works;
  for (const Work& work : cohort.works) works[work.id] = &work;
  std::string rows;
  std::string sections;
  std::size_t number = 0;
  for (const Pair* pair : leads_of(report)) {
    const bool shown = ++number <= most_shown && sections.size() < most_bytes && !pair->matches.empty();
    if (shown) sections += side_by_side(*pair, number, *works.at(pair->a), *works.at(pair->b));
    rows += fmt::format(R"(<tr><td class="number">{}</td><td>{}</td><td>{}</td><td>{}</td></tr>)",
                        percent(*pair), escape_markup(pair->a), escape_markup(pair->b),
                        shown ? fmt::format(R"(<a href="#p{}">Compare</a>)", number) : "");
  }
  const std::string table =
      rows.empty()
          ? "<p>No two share any code.</p>"
          : fmt::format(R"(<p class="muted">A pair is listed unless closer pairs already connect the two. )"
                        R"(Click a marked line to see its match.</p><div class="scroll"><table><thead><tr>)"
                        R"(<th class="number">Alike</th><th>Submission</th><th>And</th><th>Code</th></tr>)"
                        R"(</thead><tbody>{}</tbody></table></div>)",
                        rows);
  return html_page(
      "Similar submissions",
      fmt::format(R"({}<section class="card"><h2>{} compared</h2><p class="notice">{}</p>{}</section>{}{})",
                  kStyle, counted(report.compared, "submission"), kCaution, table, skipped_card(report),
                  sections));
}

}  // namespace judge::similarity
