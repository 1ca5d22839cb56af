#include "judge/engine/suite/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "judge/base/digest.hpp"
#include "judge/base/unicode.hpp"
#include "judge/base/words.hpp"
#include "judge/engine/build/host_fault.hpp"
#include "judge/engine/build/memory_check.hpp"
#include "judge/engine/trial/doubt.hpp"
#include "judge/engine/trial/outbox.hpp"
#include "judge/engine/trial/trial.hpp"
#include "judge/engine/trial/verdict.hpp"
#include "judge/model/error.hpp"

namespace judge::engine {
namespace {

using sandbox::Duration;

constexpr std::size_t kLongestReport = 256 << 10;
constexpr std::size_t kMostCases = 100'000;
constexpr Seconds kStartingTime(5);  // for the framework, on top of a case's limit
constexpr std::chrono::milliseconds kSampleEvery(5);
constexpr char kCaseMark = '\x1E';

std::string escaped_field(std::string text) {
  for (const auto& [plain, escape] : {std::pair("\\", "\\\\"), {"\n", "\\n"}, {"\t", "\\t"}})
    text = base::replace_all(std::move(text), plain, escape);
  return text;
}

std::string unescaped_field(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool escape = text[at] == '\\';
    if (escape) ++at;
    if (at < text.size())
      plain += escape && text[at] == 'n' ? '\n' : escape && text[at] == 't' ? '\t' : text[at];
  }
  return base::valid_utf8(plain);
}

class Session {
 public:
  Session(Lease& lease, const BuiltSuite& built, const SessionPlan& plan)
      : lease_(lease),
        plan_(plan),
        runner_(lease.start(limited(built.runner),
                            built.student ? Lease::Side::validator : Lease::Side::submission)),
        to_runner_(runner_) {
    if (built.student) {
      // NOLINTNEXTLINE(modernize-make-unique): a Process cannot be moved
      student_.reset(new sandbox::Process(lease.start(limited(*built.student))));
      to_student_.emplace(*student_);
    }
    std::string text = token_ + (plan.runs_the_others ? "\nexcept\n" : "\nonly\n");
    for (const model::SuiteCase& one : plan.cases)
      text += escaped_field(one.id) + "\t" + escaped_field(one.file) + "\n";
    to_runner_.send(text + "\n");
    restart_limits(kStartingTime);
  }

  SessionReport run() {
    while (!is_over()) step();
    const bool student_ended_it = student_ && !report_.done && (student_->ended() || !runner_.ended());
    runner_.stop();
    if (student_) student_->stop();
    const sandbox::Outcome& runner = runner_.wait();
    if (!may_be_students_doing_) fail_to_start(runner);
    if (student_ && !report_.done && !runner.breach) rule_out_host_fault("the suite", runner, report_.limits);
    report_.outcome = student_ended_it && !runner.breach ? student_->wait() : runner;
    if (breach_) report_.outcome.breach = breach_;
    if (is_in_case()) close_case();
    report_.outcome.usage.cpu = cpu_ - cpu_at_restart_;
    report_.outcome.usage.waited = runner.usage.waited + waited_ - waited_at_restart_;
    report_.outcome.error_text = share_out(runner.error_text) + (student_ ? student_->wait().error_text : "");
    return std::move(report_);
  }

 private:
  // The sandbox's own limits hold for the whole session. Those of each case are enforced here.
  sandbox::Job limited(sandbox::Job job) {
    const auto cases = static_cast<double>(plan_.runs_the_others ? kMostCases : plan_.cases.size() + 1);
    job.limits.cpu = as_duration(2 * cases * (plan_.time_limit + kStartingTime));
    job.limits.output = UINT64_MAX;
    job.limits.open_files = 256;
    if (plan_.checks_memory) allow_memory_check(job);
    report_.limits = job.limits;
    return job;
  }

  bool is_in_case() const {
    return !report_.cases.empty() && report_.cases.back().status == CaseReport::Status::unfinished;
  }

  // The reports that are still in the pipe when the student's process ends come first.
  bool is_over() {
    if (breach_ || (runner_.ended() && !runner_.output_open())) return true;
    if (report_.done) return !plan_.checks_memory;
    return student_ && student_->ended() && !student_->output_open() && runner_awaits_student();
  }

  // A runner that has no use for the student's process can go on without it, but a case that was under way
  // must not.
  bool runner_awaits_student() const { return asked_ && !runner_.has_unread_output(); }

  void step() {
    const pollfd none{-1, 0, 0};
    const bool apart = student_ != nullptr;
    std::array events{apart && to_student_->full() && !student_->ended() ? none : runner_.readable(),
                      apart && !to_runner_.full() ? student_->readable() : none,
                      runner_.ending(),
                      apart ? student_->ending() : none,
                      to_runner_.event(),
                      apart ? to_student_->event() : none};
    const bool due = ticker_.wait(events);
    if (events[2].revents != 0) runner_.wait();
    if (events[3].revents != 0) student_->wait();
    if (events[0].revents != 0) {
      reader_.add(
          runner_.read(buffer_), [this](const Words& fields) { take(fields); },
          [this](std::string_view bytes) {
            asked_ = true;
            if (to_student_) to_student_->send(bytes);
          });
    }
    if (events[1].revents != 0) {
      const std::string_view bytes = student_->read(buffer_);
      to_runner_.send(bytes);
      if (bytes.ends_with('\n')) asked_ = false;
    }
    if (events[4].revents != 0 || runner_.ended()) to_runner_.flush();
    if (apart && (events[5].revents != 0 || student_->ended())) to_student_->flush();
    if (due) tick();
  }

  void tick() {
    lease_.check_stop();
    const Duration waited = waited_;
    sample();
    runner_.tick(waited_ - waited);
    if (cpu_ - cpu_at_restart_ > report_.limits.cpu + report_.limits.cpu_grace) breach_ = sandbox::Limit::cpu;
  }

  // The student's time and the suite's count together, since either can keep the other busy.
  void sample() {
    sampled_ = sandbox::Clock::now();
    const auto runner = runner_.probe();
    const auto student = student_ ? student_->probe() : std::nullopt;
    if (runner) runner_cpu_ = std::max(runner_cpu_, runner->cpu);
    if (runner) runner_waited_ = std::max(runner_waited_, runner->waited);
    if (student) student_cpu_ = std::max(student_cpu_, student->cpu);
    if (student) waited_ = std::max(waited_, student->waited);
    if (const auto& own = student_ ? student : runner) memory_ = own->memory;
    cpu_ = runner_cpu_ + student_cpu_;
  }

  void restart_limits(Seconds extra) {
    report_.limits.cpu = as_duration(plan_.time_limit + extra);
    report_.limits.cpu_grace = as_duration(plan_.time_limit * kCpuGrace);
    report_.limits.wall = as_duration(wall_limit_for(plan_.time_limit + extra));
    runner_.restart_clock(report_.limits.wall);
    cpu_at_restart_ = cpu_;
    waited_at_restart_ = waited_;
    runner_waited_at_restart_ = runner_waited_;
    restarted_ = sandbox::Clock::now();
  }

  void close_case() {
    CaseReport& last = report_.cases.back();
    last.cpu = cpu_ - cpu_at_restart_;
    last.wall = sandbox::Clock::now() - restarted_;
    last.waited = runner_waited_ - runner_waited_at_restart_;
    last.memory = memory_;
  }

  void take(Words fields) {
    using Status = CaseReport::Status;
    static const std::map<std::string, Status> endings{{"passed", Status::passed},
                                                       {"failed", Status::failed},
                                                       {"raised", Status::raised},
                                                       {"skipped", Status::skipped},
                                                       {"timed-out", Status::timed_out}};
    if (breach_ || report_.done || report_.cases.size() + report_.broken.size() >= kMostCases) return;
    fields.resize(4);
    const std::string& kind = fields[0];
    if (sandbox::Clock::now() - sampled_ > kSampleEvery) sample();
    if (is_in_case()) {
      if (!endings.contains(kind) || fields[1] != report_.cases.back().which.id) return;
      if (cpu_ - cpu_at_restart_ > report_.limits.cpu) return void(breach_ = sandbox::Limit::cpu);
      close_case();
      report_.cases.back().status = endings.at(kind);
      report_.cases.back().message = base::trim(fields[2]);
      return restart_limits(kStartingTime);
    }
    may_be_students_doing_ = true;
    report_.loading = kind == "load" ? std::optional(fields[1]) : std::nullopt;
    if (kind == "scope" || kind == "load") report_.scope = kind == "scope" ? fields[1] : "";
    report_.done = kind == "done";
    if (report_.done) report_.operators = base::words_of(fields[1]);
    if (kind == "broken")
      report_.broken.push_back(
          {fields[1], std::string(base::trim(fields[2])), std::string(base::trim(fields[3]))});
    if (kind == "start") report_.cases.push_back({{fields[1], fields[2], fields[3]}});
    restart_limits(kind == "start" ? Seconds(0) : kStartingTime);
  }

  [[noreturn]] void fail_to_start(const sandbox::Outcome& runner) const {
    rule_out_host_fault("the suite's runner", runner, report_.limits);
    if (ended_as_if_told_to(runner)) throw base::HostError("the suite's runner was stopped from outside");
    throw model::PackError(fmt::format("the suite's runner {} before it ran a case. {}",
                                       describe_ending(runner, report_.limits),
                                       last_output(runner.error_text)));
  }

  // Gives each case what was printed during it, and returns the rest. The middle of a long text is missing,
  // so what follows the gap can be told only if it is the last case's.
  std::string share_out(std::string_view printed) {
    std::map<std::string, CaseReport*> by_id;
    for (CaseReport& one : report_.cases) by_id[escaped_field(one.which.id)] = &one;
    std::string before(printed.substr(0, printed.find(kCaseMark)));
    for (std::size_t at = printed.find(kCaseMark), end = 0; at != std::string_view::npos; at = end) {
      end = printed.find(kCaseMark, at + 1);
      const std::string_view piece = printed.substr(at + 1, end - at - 1);
      const std::size_t line = std::min(piece.find('\n'), piece.size());
      const auto found = by_id.find(std::string(piece.substr(0, line)));
      if (found == by_id.end()) continue;
      const std::string_view text = piece.substr(std::min(line + 1, piece.size()));
      const std::size_t gap =
          found->second == &report_.cases.back() ? std::string_view::npos : text.find("\n[... ");
      found->second->printed += text.substr(0, gap);
      if (gap != std::string_view::npos && end == std::string_view::npos)
        report_.cases.back().printed += text.substr(gap);
    }
    return before;
  }

  Lease& lease_;
  const SessionPlan& plan_;
  SessionReport report_;
  std::string token_ = base::random_hex(16);
  ReportReader reader_{token_};
  sandbox::Process runner_;
  std::unique_ptr<sandbox::Process> student_;
  Outbox to_runner_;
  std::optional<Outbox> to_student_;
  sandbox::Ticker ticker_;
  std::array<char, 65536> buffer_;
  std::optional<sandbox::Limit> breach_;
  bool may_be_students_doing_ = false;
  bool asked_ = false;  // the runner has written to the student's process, and has had no reply
  sandbox::Clock::time_point sampled_;
  sandbox::Clock::time_point restarted_;
  Duration runner_cpu_{}, student_cpu_{}, cpu_{}, cpu_at_restart_{};
  Duration waited_{}, waited_at_restart_{};  // by the student's process, for a core
  Duration runner_waited_{}, runner_waited_at_restart_{};
  std::uint64_t memory_ = 0;
};

}  // namespace

void ReportReader::add(std::string_view bytes, const std::function<void(const Words&)>& on_report,
                       const std::function<void(std::string_view)>& for_student) {
  while (!bytes.empty()) {
    if (line_.empty() && !passing_on_ && bytes[0] == '>') {
      passing_on_ = true;
      bytes.remove_prefix(1);
    }
    const std::size_t end = bytes.find('\n');
    const std::string_view piece = bytes.substr(0, end == std::string_view::npos ? end : end + 1);
    bytes.remove_prefix(piece.size());
    if (passing_on_) for_student(piece);
    if (!passing_on_ && line_.size() < kLongestReport) line_ += piece;
    if (end == std::string_view::npos) return;
    if (line_.starts_with(token_ + "\t") && line_.ends_with('\n')) {
      Words fields;
      line_.pop_back();
      for (const std::string_view field :
           base::split(std::string_view(line_).substr(token_.size() + 1), '\t'))
        fields.push_back(unescaped_field(field));
      on_report(fields);
    }
    line_.clear();
    passing_on_ = false;
  }
}

SessionReport run_session(Lease& lease, const BuiltSuite& built, const SessionPlan& plan) {
  lease.sandbox();
  return Session(lease, built, plan).run();
}

}  // namespace judge::engine
