#include "judge/report/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "judge/base/aliases.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"

namespace judge::report {
namespace {

constexpr std::size_t kDialogueLines = 10;
constexpr std::size_t kOutputLines = 20;
constexpr std::size_t kBriefLines = 4;

std::string_view last_line(std::string_view text) {
  text = base::trim(text);
  return text.substr(text.rfind('\n') + 1);
}

std::string out_of(double score, std::optional<double> most) {
  return base::format_number(score) + (most ? " / " + base::format_number(*most) : "");
}

std::string figures_of(const model::TestResult& test) {
  if (test.memory_kib == 0) return {};
  return fmt::format("{} ms CPU, {} ms wall, {}", test.cpu_ms, test.wall_ms,
                     base::format_bytes(test.memory_kib * 1024));
}

class Page {
 public:
  explicit Page(const TerminalOptions& options) : options_(options), style_(options.style) {}

  std::string render(const model::Result& result) {
    if (!result.tests.empty()) groups(result);
    for (const model::TestResult& test : result.tests) {
      if (options_.transcripts && test.name != result.failed_test) transcript(test);
    }
    auto failure = std::ranges::find(result.tests, result.failed_test, &model::TestResult::name);
    if (failure == result.tests.end()) {
      failure = std::ranges::find_if(
          result.tests, [](const model::TestResult& test) { return test.verdict != model::Verdict::AC; });
    }
    if (failure != result.tests.end()) detail(*failure);
    if (failure != result.tests.end() && !options_.transcripts) other_failures(result, *failure);
    if (result.verdict == model::Verdict::CE) block("Compiler output", result.compiler_output, 40, false);
    // A warning, such as Prolog's "clause ignored", is often why a test failed.
    if (failure != result.tests.end()) block("Compiler warnings", result.compiler_output, 10, false);
    if (result.failed_test.empty() && !result.reason.empty() &&
        result.reason != model::JudgeReason::unchecked)
      text_ += "\n" + base::printable(result.message) + "\n";
    if (result.failed_test.empty() && !result.hint.empty())
      text_ += style_.bold("Hint: ") + base::printable(result.hint) + "\n";
    for (const model::TestResult& test : result.tests) {
      if (test.reason == model::JudgeReason::unchecked)
        block("Your output on " + test.name, test.output.empty() ? "(nothing)" : test.output, SIZE_MAX,
              false);
    }
    if (failure == result.tests.end() && !options_.transcripts) printed(result);
    notes(result);
    flags(result);
    conclusion(result);
    return text_;
  }

 private:
  friend std::string report::terminal_test(const model::TestResult&, const TerminalOptions&);
  friend std::string report::terminal_block(std::string_view, std::string_view, std::size_t, const Style&);

  void groups(const model::Result& result) {
    std::size_t width = 5;
    for (const model::GroupResult& group : result.groups) width = std::max(width, group.name.size());
    text_ += "\n" +
             style_.dim(fmt::format("  {:<{}}  {:<7}  {:>7}  {:>11}", "Group", width, "Verdict", "Passed",
                                    "Score")) +
             "\n";
    for (const model::GroupResult& group : result.groups) {
      const std::string verdict =
          group.ran == 0
              ? style_.dim("not run")
              : style_.verdict(group.verdict, fmt::format("{:<7}", model::verdict_code(group.verdict)));
      text_ += fmt::format("  {:<{}}  {}  {:>7}  {:>11}\n", base::printable(group.name), width, verdict,
                           fmt::format("{}/{}", group.passed, group.total),
                           group.max_score == 0 ? "-" : out_of(group.score, group.max_score));
    }
  }

  void block(std::string_view title, std::string_view body, std::size_t most, bool with_end) {
    const std::vector<std::string_view> lines = base::split(body, '\n');
    if (lines.empty()) return;
    text_ += "\n  " + style_.bold(title) + "\n";
    const std::size_t cut = lines.size() - std::min(lines.size(), most);
    const auto show = [&](std::span<const std::string_view> part) {
      for (const std::string_view line : part)
        text_ += "    " + base::printable(line.substr(0, 1000)) + (line.size() > 1000 ? "...\n" : "\n");
    };
    // With `with_end` both ends are shown, because Java names an exception above its trace and Python below.
    const std::size_t head = std::min(lines.size(), with_end ? most / 4 : most);
    show(std::span(lines).first(head));
    if (cut > 0) text_ += style_.dim("    ... " + base::counted(cut, "more line")) + "\n";
    show(std::span(lines).subspan(head + cut));
  }

  void dialogue(const model::TestResult& test, std::size_t most) {
    const std::vector<std::string_view> lines = base::split(test.dialogue, '\n');
    if (lines.empty()) return;
    const std::size_t cut = lines.size() - std::min(lines.size(), most);
    const std::size_t earlier = cut + test.dialogue_omitted;
    text_ += "\n  " + style_.bold("Dialogue") + "\n";
    if (earlier > 0) text_ += style_.dim("    ... " + base::counted(earlier, "earlier line")) + "\n";
    for (std::string_view line : std::span(lines).subspan(cut)) {
      if (line.ends_with('\r')) line.remove_suffix(1);
      const bool clipped = !options_.transcripts && line.size() > 200;
      const std::string said =
          line == "---" || line.empty() ? "" : base::printable(line.substr(1, clipped ? 200 : line.size()));
      const char* speaker = line.starts_with('<')   ? "judge:"
                            : line.starts_with('>') ? "you:  "
                                                    : "(next pass)";
      text_ += fmt::format("    {} {}{}\n", style_.dim(speaker), said, clipped ? "..." : "");
    }
  }

  void heading(const model::TestResult& test) {
    const std::string reason = test.reason.empty() ? "" : " (" + test.reason.word() + ")";
    text_ += fmt::format("\n{}: {}{}  {}\n", style_.bold(test.name),
                         style_.verdict(test.verdict, model::verdict_title(test.verdict)),
                         base::printable(reason), style_.dim(figures_of(test)));
    for (const std::string_view line : base::split(test.message, '\n'))
      text_ += "  " + base::printable(line) + "\n";
    if (!test.hint.empty())
      text_ +=
          "  " + style_.bold("Hint: ") + base::replace_all(base::printable(test.hint), "\n", "\n  ") + "\n";
  }

  void transcript(const model::TestResult& test) {
    heading(test);
    dialogue(test, SIZE_MAX);
    block("Your stderr", test.stderr_text, SIZE_MAX, true);
  }

  void detail(const model::TestResult& test) {
    heading(test);
    block("Input", test.input, kOutputLines, false);
    if (const auto& at = test.difference) {
      block(fmt::format("Line {}", at->line),
            "expected: " + base::quote(at->expected, 400) + "\ngot:      " + base::quote(at->got, 400), 2,
            false);
    }
    block("Your output", test.output, kOutputLines, false);
    block("The validator says", test.judge_message, kOutputLines, false);
    dialogue(test, options_.transcripts ? SIZE_MAX : kDialogueLines);
    block("Your stderr", test.stderr_text, options_.transcripts ? SIZE_MAX : kOutputLines, true);
    block("Picture", test.drawing, SIZE_MAX, false);
    if (!options_.rerun.empty())
      block("To run only this test", options_.rerun + " --test " + base::shell_word(test.name), 1, false);
  }

  // Explains the first failure of each other group. One that failed as an earlier one did only says so.
  void other_failures(const model::Result& result, const model::TestResult& explained) {
    std::vector<const model::TestResult*> shown{&explained};
    for (const model::GroupResult& group : result.groups) {
      const auto in_group = [&](const model::TestResult& test) {
        return fs::path(test.name).parent_path() == group.path || test.name == group.path;
      };
      const auto failure = std::ranges::find_if(result.tests, [&](const model::TestResult& test) {
        return test.verdict != model::Verdict::AC && in_group(test);
      });
      if (failure == result.tests.end() || in_group(explained)) continue;
      const auto alike = std::ranges::find_if(shown, [&](const model::TestResult* earlier) {
        return earlier->message == failure->message && earlier->hint == failure->hint &&
               last_line(earlier->stderr_text) == last_line(failure->stderr_text);
      });
      if (alike != shown.end()) {
        text_ += fmt::format("\n{}: fails as {} does\n", style_.bold(failure->name),
                             base::printable((*alike)->name));
        continue;
      }
      heading(*shown.emplace_back(&*failure));
      block("The validator says", failure->judge_message, kBriefLines, false);
      if (failure->verdict == model::Verdict::RTE)
        block("Your stderr", failure->stderr_text, kBriefLines, true);
    }
  }

  // A note often tells why a program failed, so it stands beside the verdict.
  void notes(const model::Result& result) {
    if (!result.notes.empty()) text_ += "\n";
    for (const std::string& note : result.notes) {
      text_ += (result.verdict == model::Verdict::AC ? style_.dim("note: " + note)
                                                     : "note: " + base::printable(note)) +
               "\n";
    }
  }

  // Shows stderr even when no test failed, because the program's author may still want to see it.
  void printed(const model::Result& result) {
    const auto test = std::ranges::find_if(
        result.tests, [](const model::TestResult& one) { return !one.stderr_text.empty(); });
    if (test != result.tests.end()) block("Your stderr on " + test->name, test->stderr_text, 5, false);
  }

  void flags(const model::Result& result) {
    if (!result.flags.empty()) text_ += "\n";
    for (const model::Flag& flag : result.flags) {
      const std::string place = flag.line > 0 ? fmt::format("{}:{}: ", flag.file, flag.line) : "";
      text_ += style_.warning("flag " + flag.rule) + base::printable(": " + place + flag.message) + "\n";
    }
  }

  void conclusion(const model::Result& result) {
    Words facts{result.problem, result.language, result.sandbox.empty() ? "" : result.sandbox + " sandbox"};
    if (!result.tests.empty() && std::ranges::all_of(result.tests, &model::TestResult::cached))
      facts.emplace_back("from the cache");
    std::erase(facts, "");
    const std::string verdict = fmt::format("{} ({})", model::title_of(result.verdict, result.reason),
                                            model::verdict_code(result.verdict));
    const std::string label = result.debug       ? "Score of the debug build: "
                              : options_.partial ? "Score on the chosen tests only: "
                                                 : "Score: ";
    const bool scored = result.score && result.max_score != 0;
    text_ += fmt::format("\n{}  {}  {}\n", style_.verdict(result.verdict, verdict),
                         style_.bold(scored ? label + out_of(*result.score, result.max_score) : "No score"),
                         style_.dim("[" + base::join(facts, ", ") + "]"));
  }

  const TerminalOptions& options_;
  const Style& style_;
  std::string text_;
};

}  // namespace

std::string terminal_report(const model::Result& result, const TerminalOptions& options) {
  return Page(options).render(result);
}

std::string terminal_test(const model::TestResult& test, const TerminalOptions& options) {
  Page page(options);
  page.detail(test);
  return page.text_;
}

std::string terminal_block(std::string_view title, std::string_view body, std::size_t most_lines,
                           const Style& style) {
  const TerminalOptions options{style};
  Page page(options);
  page.block(title, body, most_lines, false);
  return page.text_;
}

Progress::~Progress() {
  if (live_) show("");
}

void Progress::show(const std::string& line) {
  std::fputs((live_ ? "\r\x1B[K" + line : line + "\n").c_str(), stream_);
  std::fflush(stream_);
}

void Progress::stage(const std::string& name) {
  if (live_) show(style_.dim(name + "..."));
}

void Progress::test(const model::TestResult& test, std::size_t position, std::size_t total) {
  const std::string verdict =
      style_.verdict(test.verdict, fmt::format("{:<3}", model::verdict_code(test.verdict)));
  if (!live_) return show(fmt::format("{} {}  {}", verdict, base::printable(test.name), figures_of(test)));
  constexpr std::size_t kWidth = 20;
  const std::size_t done = kWidth * (position + 1) / std::max(total, position + 1);
  show(fmt::format("[{:<{}}] {}/{} {} {}", std::string(done, '#'), kWidth, position + 1, total, verdict,
                   base::printable(test.name.substr(0, 40))));
}

}  // namespace judge::report
