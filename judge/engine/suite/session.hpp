// One run of a suite's runner, which lasts until it has run its cases, dies, or breaks a limit in one of
// them.
//
// The runner first reads a plan from descriptor 3: a line with a random token; "only" or "except"; a line
// with the id and the file of each case that this names; and an empty line. It then writes reports to
// descriptor 4. A report is a line of fields between tabs, with \\, \n and \t escaped, and its first field is
// the token:
//
//   load FILE                    what follows may run the student's code; FILE is being loaded, or "" for all
//   broken FILE PUBLIC DETAILS   the file cannot be imported; PUBLIC is what any student may know of why
//   scope PREFIX                 what follows outside a case sets up, or tears down, those whose ids start so
//   start ID NAME FILE
//   passed|failed|raised|skipped|timed-out ID MESSAGE
//   done OPERATORS               as in UnitSuite::operators, if the plan was "except"
//
// All other lines are ignored, so a case counts only if the runner says that it has ended. Before each case
// the runner writes the byte 0x1E, the id and a newline to stderr.
//
// If the student's code runs in a sandbox of its own, the judge passes on to it each of the runner's lines
// that starts with '>', and passes back all that it writes. So it cannot write a report.
#pragma once

#include <optional>

#include "judge/engine/suite/suite_build.hpp"

namespace judge::engine {

struct SessionPlan {
  std::vector<model::SuiteCase> cases;
  bool runs_the_others = false;  // all cases but these
  Seconds time_limit;            // for each case
  bool checks_memory = false;    // how the program exits counts too
};

struct CaseReport {
  enum class Status { unfinished, passed, failed, raised, skipped, timed_out };

  model::SuiteCase which;
  Status status = Status::unfinished;
  std::string message;
  std::string printed;
  sandbox::Duration cpu{};
  sandbox::Duration wall{};
  sandbox::Duration waited{};  // for a core
  std::uint64_t memory = 0;
};

struct BrokenFile {
  std::string file;
  std::string for_students;
  std::string details;
};

struct SessionReport {
  std::vector<CaseReport> cases;  // only the last can be unfinished
  std::vector<BrokenFile> broken;
  std::optional<std::string> loading;  // the file that was being loaded at the end
  std::string scope;                   // the latest
  bool done = false;
  Words operators;
  // Of the process that ended the session. Its stderr is what came outside any case.
  sandbox::Outcome outcome;
  sandbox::Limits limits;  // as they were for the last case
};

// Reads a runner's reports, piece by piece. It runs nothing.
class ReportReader {
 public:
  explicit ReportReader(std::string token) : token_(std::move(token)) {}

  // `on_report` gets the fields after the token. `for_student` gets the bytes of lines that start with '>'.
  void add(std::string_view bytes, const std::function<void(const Words&)>& on_report,
           const std::function<void(std::string_view)>& for_student);

 private:
  std::string token_;
  std::string line_;
  bool passing_on_ = false;
};

// Throws HostError if the machine failed, and PackError if the runner did before any of the student's code
// could run.
SessionReport run_session(Lease& lease, const BuiltSuite& built, const SessionPlan& plan);

}  // namespace judge::engine
