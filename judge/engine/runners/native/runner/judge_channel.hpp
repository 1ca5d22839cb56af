// A runner's side of a session: the plan that it reads from the judge, and the reports that it writes.
// judge/engine/suite/session.hpp describes both.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <set>
#include <string>

namespace {

class JudgeChannel {
 public:
  // A death test may start the program again, and that process has no channel.
  JudgeChannel() {
    if (::getenv("JUDGE_PLAN_IS_READ") != nullptr) return;
    ::setenv("JUDGE_PLAN_IS_READ", "1", 1);
    ::fcntl(kReports, F_SETFD, FD_CLOEXEC);
    std::FILE* plan = ::fdopen(kPlan, "r");
    token_ = line_of(plan);
    only_ = line_of(plan) == "only";
    for (std::string line; !(line = line_of(plan)).empty();) ids_.insert(line.substr(0, line.find('\t')));
    std::fclose(plan);
    owner_ = ::getpid();
    report({"load", ""});
  }

  bool is_open() const { return owner_ == ::getpid(); }
  bool wants(const std::string& id) const { return (ids_.count(escaped(id)) > 0) == only_; }

  void start(const std::string& id, const std::string& name, const std::string& file) const {
    std::fflush(nullptr);
    if (is_open()) write_all(STDERR_FILENO, "\x1e" + escaped(id) + "\n");
    report({"start", id, name, file.compare(0, 2, "./") == 0 ? file.substr(2) : file});
  }

  void report(std::initializer_list<std::string> fields) const {
    std::fflush(nullptr);
    std::string line = "\n" + token_;
    for (const std::string& field : fields) line += "\t" + escaped(field.substr(0, kLongestField));
    if (is_open()) write_all(kReports, line + "\n");
  }

  static bool is_set(const char* variable) {
    const char* value = ::getenv(variable);
    return value != nullptr && std::strcmp(value, "1") == 0;
  }

 private:
  static const int kPlan = 3;
  static const int kReports = 4;
  static const std::size_t kLongestField = 8192;

  static std::string line_of(std::FILE* stream) {
    std::string line;
    for (int one = 0; (one = std::getc(stream)) != EOF && one != '\n';) line += static_cast<char>(one);
    return line;
  }

  static std::string escaped(const std::string& text) {
    std::string safe;
    for (const char one : text)
      safe += one == '\\' ? "\\\\" : one == '\n' ? "\\n" : one == '\t' ? "\\t" : std::string(1, one);
    return safe;
  }

  static void write_all(int descriptor, const std::string& text) {
    for (std::size_t sent = 0; sent < text.size();) {
      const ssize_t more = ::write(descriptor, text.data() + sent, text.size() - sent);
      if (more <= 0) return;
      sent += more;
    }
  }

  std::string token_;
  bool only_ = false;
  std::set<std::string> ids_;
  pid_t owner_ = 0;
};

// The runner is linked first, so this is made before any of the submission's constructors run.
const JudgeChannel channel __attribute__((init_priority(101)));

}  // namespace
