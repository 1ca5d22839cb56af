#include "judge/engine/build/debug.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/words.hpp"

namespace judge::engine {
namespace {

constexpr std::uint64_t kSanitizerMemory = 128 << 20;
// Recursion that never ends must overflow the stack, which has a place to name, before another limit ends it.
constexpr std::uint64_t kMostDebugStack = 512 << 20;

// "main.c:12" if the line names a place in one of the files, in the way of any runtime.
std::string place_in(std::string_view line, const Files& own) {
  std::string place;
  std::size_t longest = 0;
  for (const auto& [name, text] : own) {
    // Java names a file without its folders.
    for (const std::string& shown : {name, "(" + fs::path(name).filename().string()}) {
      for (const std::string_view joint : {":", "\", line ", ":line "}) {
        const std::size_t at = line.find(shown + std::string(joint));
        if (at == std::string_view::npos || shown.size() <= longest) continue;
        if (at > 0 && shown[0] != '(' &&
            std::string_view("/ \"'").find(line[at - 1]) == std::string_view::npos)
          continue;
        const std::string_view rest = line.substr(at + shown.size() + joint.size());
        const std::string_view number = rest.substr(0, rest.find_first_not_of("0123456789"));
        const bool in_library =
            line.find(" /usr/") < at || line.find("\"/usr/") < at || line.find("/rustc/") < at;
        if (number.empty() || number == "0" || in_library) continue;
        place = fmt::format("{}:{}", name, number);
        longest = shown.size();
      }
    }
  }
  return place;
}

// What a sanitizer found, if this line starts its report.
std::string finding_in(std::string_view line) {
  for (const std::string_view sign : {"ERROR: AddressSanitizer: ", ": runtime error: "}) {
    const std::size_t at = line.find(sign);
    if (at == std::string_view::npos) continue;
    const std::string_view rest = line.substr(at + sign.size());
    return std::string(sign.starts_with("ERROR") ? rest.substr(0, std::min(rest.find(" on "), rest.find(':')))
                                                 : rest.substr(0, 200));
  }
  return {};
}

std::string in_plain_words(const std::string& finding) {
  static const Files meanings{
      {"SEGV", "a null or wild pointer was followed"},
      {"ABRT", "an assertion failed, or nothing caught an exception"},
      {"FPE", "an integer was divided by zero"},
      {"stack-overflow", "the stack overflowed; look for recursion that never ends"},
      {"heap-use-after-free", "memory was used after it was freed (heap-use-after-free)"}};
  if (finding.ends_with("-buffer-overflow")) return "an index is out of range (" + finding + ")";
  return meanings.contains(finding) ? meanings.at(finding) : finding;
}

}  // namespace

void prepare_for_debugging(Program& program, std::uint64_t memory_limit) {
  model::Language& language = program.language;
  if (!language.compile.empty() && !language.debug_flags.empty()) {
    Words& step = language.compile.front();
    std::erase(step, "-static");  // sanitizers cannot be linked so
    step.insert(step.end(), language.debug_flags.begin(), language.debug_flags.end());
    language.precompile.clear();
    language.memory_overhead += memory_limit + kSanitizerMemory;
    language.most_stack = std::min(memory_limit, kMostDebugStack);
  }
  language.run.insert(language.run.begin() + 1, language.debug_run_flags.begin(),
                      language.debug_run_flags.end());
  for (const auto& [name, value] : language.debug_environment) language.environment[name] = value;
}

Seconds debug_time_limit(Seconds time_limit) { return std::max(3 * time_limit, Seconds(10)); }

std::string sanitizer_finding(std::string_view line) { return in_plain_words(finding_in(line)); }

std::string first_place_in(const std::vector<std::string_view>& lines, const Files& own) {
  for (const std::string_view line : lines) {
    if (std::string place = place_in(line, own); !place.empty()) return place;
  }
  return {};
}

void place_crash(model::TestResult& test, const Files& own) {
  if (test.verdict != model::Verdict::RTE) return;
  std::vector<std::string_view> lines = base::split(test.stderr_text, '\n');
  const auto report = std::ranges::find_if(lines, [](auto line) { return !finding_in(line).empty(); });
  if (report != lines.end()) lines.erase(lines.begin(), report);
  const std::string finding = lines.empty() ? "" : finding_in(lines[0]);
  // Python lists the innermost call last, and all others first.
  if (test.stderr_text.find("(most recent call last)") != std::string::npos) std::ranges::reverse(lines);
  const std::string place = first_place_in(lines, own);
  if (place.empty()) return;
  test.message = finding.empty()
                     ? fmt::format("At {}: {}", place, test.message)
                     : fmt::format("The program crashed at {}: {}.", place, in_plain_words(finding));
}

}  // namespace judge::engine
