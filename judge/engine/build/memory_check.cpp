#include "judge/engine/build/memory_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/engine/build/debug.hpp"
#include "judge/engine/build/host_fault.hpp"
#include "judge/engine/build/libraries.hpp"
#include "judge/engine/resources.hpp"
#include "judge/model/error.hpp"

namespace judge::engine {
namespace {

using Checker = model::MemoryCheck::Tool;

constexpr std::uint64_t kCheckerMemory = 256 << 20;
constexpr std::uint64_t kMostCheckedStack = 512 << 20;
constexpr const char* kLeakingProgram =
    "#include <stdlib.h>\nvoid* volatile kept;\nint main(void) { for (int i = 0; i < 9; ++i) kept = "
    "malloc(99); }\n";

void add_checker(Program& program, Checker checker, std::uint64_t memory_limit) {
  model::Language& language = program.language;
  Words& step = language.compile.front();
  std::erase(step, "-static");
  // The optimiser removes allocations that nothing reads, and with them their leaks.
  step.insert(step.end(), {"-g", "-O0", "-no-pie", "-fno-omit-frame-pointer"});
  language.precompile.clear();
  language.memory_overhead += memory_limit + kCheckerMemory;
  language.most_stack = std::min(memory_limit, kMostCheckedStack);
  if (checker == Checker::sanitizers) {
    step.emplace_back("-fsanitize=address");
    language.environment["ASAN_OPTIONS"] = "detect_leaks=1:quarantine_size_mb=16:print_legend=0:exitcode=86";
    return;
  }
  std::erase_if(step, [](const std::string& word) { return word.starts_with("-fsanitize"); });
  language.run.insert(language.run.begin(),
                      {require_program("valgrind"), "--quiet", "--vgdb=no", "--command-line-only=yes",
                       "--error-exitcode=86", "--leak-check=full", "--show-leak-kinds=definite,indirect",
                       "--errors-for-leak-kinds=definite,indirect", "--child-silent-after-fork=yes",
                       fmt::format("--main-stacksize={}", language.most_stack)});
}

struct MemoryFinding {
  model::JudgeReason reason;
  std::string what;
  std::string_view report;  // from the line that says so
};

std::optional<MemoryFinding> first_finding(std::string_view printed) {
  for (const std::string_view line : base::split(printed, '\n')) {
    const std::string_view report = printed.substr(line.data() - printed.data());
    const auto has = [&](std::string_view sign) { return line.find(sign) != std::string_view::npos; };
    if (!line.starts_with("==")) continue;
    if (has("ERROR: LeakSanitizer: detected memory leaks") || has(" lost in loss record"))
      return MemoryFinding{model::JudgeReason::memory_leak, "memory that it allocated was never freed",
                           report};
    if (const std::string finding = sanitizer_finding(line); !finding.empty())
      return MemoryFinding{model::JudgeReason::memory_error, finding, report};
    if (has("== Invalid ") || has("uninitialised") || has("== Mismatched ") || has("overlap in ") ||
        has("unaddressable") || has("fishy")) {
      return MemoryFinding{model::JudgeReason::memory_error, std::string(line.substr(line.find("== ") + 3)),
                           report};
    }
  }
  return std::nullopt;
}

// A checker that cannot work here would fail every student, or pass them all.
void test_checker(Resources& resources, const model::Language& language, Checker checker) {
  const model::PackLimits limits;
  Program program{.language = language, .files = {{"leak" + language.extensions[0], kLeakingProgram}}};
  add_checker(program, checker, 256 << 20);
  std::string printed;
  try {
    sandbox::Job job = resources.build(program, limits).job(256 << 20);
    allow_memory_check(job);
    job.limits.cpu = job.limits.wall = std::chrono::seconds(30);
    const sandbox::Outcome outcome = Lease(resources.slots()).run(job);
    const auto finding = first_finding(printed = outcome.error_text);
    if (finding && finding->reason == model::JudgeReason::memory_leak) return;
    rule_out_host_fault("the memory checker's self-test", outcome, job.limits);
  } catch (const CompileError& error) {
    printed = error.output;
  }
  throw model::PackError(fmt::format(
      "the pack's memory checker cannot find a leak on this machine; it printed {}. {}",
      base::quote(printed, 400),
      checker == Checker::valgrind ? "Install its symbols: sudo apt install libc6-dbg"
                                   : R"(Install the compiler's libasan, or choose "tool": "valgrind".)"));
}

}  // namespace

bool can_check_memory(const model::Language& language) {
  return language.syntax == model::Syntax::c && !language.compile.empty();
}

void prepare_memory_check(Resources& resources, Program& program, const model::Pack& pack) {
  const Checker checker = pack.build.memory_check.tool;
  const model::Language& plain = resources.languages().named(program.language.id);
  resources.check_once(fmt::format("memory checker {} {}", plain.id, static_cast<int>(checker)),
                       [&] { test_checker(resources, plain, checker); });
  add_checker(program, checker, pack.limits.memory);
}

void allow_memory_check(sandbox::Job& job) {
  job.role = sandbox::Role::tool;
  job.may_pause_threads = true;
  job.limits.open_files =
      std::max<std::uint64_t>(job.limits.open_files, 256);  // valgrind keeps some for itself
}

Seconds memory_check_time_limit(const model::Pack& pack, Seconds time_limit) {
  return (pack.build.memory_check.tool == Checker::valgrind ? 20 : 5) * time_limit + Seconds(2);
}

model::TestResult unbuilt_for_memory_check(const CompileError& error) {
  return {
      .verdict = model::Verdict::RTE,
      .reason = model::JudgeReason::memory_check_build,
      .message = "It does not build for the memory check, which turns optimisation off. " + error.message};
}

void apply_memory_report(model::TestResult& test, const Files& own) {
  const auto finding = test.verdict == model::Verdict::RTE ? first_finding(test.stderr_text) : std::nullopt;
  if (!finding) return;
  const std::string place = first_place_in(base::split(finding->report, '\n'), own);
  test.reason = finding->reason;
  if (finding->reason == model::JudgeReason::memory_leak) {
    test.message = fmt::format("The program leaks: {}.{}", finding->what,
                               place.empty() ? "" : " It was allocated at " + place + ".");
  } else {
    test.message =
        fmt::format("The program misused memory{}: {}.", place.empty() ? "" : " at " + place, finding->what);
  }
}

}  // namespace judge::engine
