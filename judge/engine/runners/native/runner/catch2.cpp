// Runs a Catch2 suite's cases for the judge. For version 2, this file also holds the framework itself.
#define CATCH_CONFIG_RUNNER
#define CATCH_CONFIG_NO_POSIX_SIGNALS
#include "framework.h"

#include <cctype>

#include "judge_channel.hpp"

namespace {

#if CATCH_VERSION_MAJOR >= 3
using Listener = Catch::EventListenerBase;
using AssertionReply = void;
const Catch::TestCaseInfo& info_of(const Catch::TestCaseHandle& test) { return test.getTestCaseInfo(); }
#else
using Listener = Catch::TestEventListenerBase;
using AssertionReply = bool;
const Catch::TestCaseInfo& info_of(const Catch::TestCase& test) { return test; }
#endif

class Reporter : public Listener {
 public:
  using Listener::Listener;

  void testCaseStarting(const Catch::TestCaseInfo& test) override {
    Listener::testCaseStarting(test);
    name_ = test.name;
    message_.clear();
    threw_ = false;
    channel.start(name_, name_, test.lineInfo.file);
  }

  void sectionStarting(const Catch::SectionInfo& section) override {
    Listener::sectionStarting(section);
    section_ = section.name;
  }

  AssertionReply assertionEnded(const Catch::AssertionStats& stats) override {
    const Catch::AssertionResult& result = stats.assertionResult;
    if (result.isOk()) return AssertionReply(true);
    const bool threw = result.getResultType() == Catch::ResultWas::ThrewException;
    threw_ |= threw;
    std::ostringstream text;
    text << result.getSourceInfo() << ": FAILED" << (section_ != name_ ? " in " + section_ : "") << ":\n";
    if (result.hasExpression()) text << "  " << result.getExpressionInMacro() << "\n";
    if (result.hasExpandedExpression())
      text << "with expansion:\n  " << result.getExpandedExpression() << "\n";
    if (result.getResultType() == Catch::ResultWas::DidntThrowException)
      text << "because no exception was thrown\n";
    if (threw) text << "due to unexpected exception with message:\n";
    for (const Catch::MessageInfo& info : stats.infoMessages) text << "  " << info.message << "\n";
    if (message_.size() < 8192) message_ += text.str();
    return AssertionReply(true);
  }

  void testCaseEnded(const Catch::TestCaseStats& stats) override {
    const char* status = stats.totals.testCases.passed > 0 ? "passed" : threw_ ? "raised" : "failed";
    // A case that is skipped, or that may fail and does, has neither passed nor failed.
    channel.report({stats.totals.testCases.passed + stats.totals.testCases.failed > 0 ? status : "skipped",
                    name_, message_});
    Listener::testCaseEnded(stats);
  }

 private:
  std::string name_;
  std::string section_;
  std::string message_;
  bool threw_ = false;
};

// The pattern that matches this name alone.
std::string pattern_for(const std::string& name) {
  std::string pattern = "\"";
  for (const char one : name) {
    if (std::ispunct(static_cast<unsigned char>(one)) != 0) pattern += '\\';
    pattern += one;
  }
  return pattern + "\"";
}

}  // namespace

CATCH_REGISTER_LISTENER(Reporter)

extern "C" {

int __real_mkstemp(char* name);
int __wrap_mkstemp(char* name) { return __real_mkstemp(name); }

int __wrap_main(int /*count*/, char** /*arguments*/) {
  Catch::Session session;
  std::string patterns;
  for (const auto& test : Catch::getAllTestCasesSorted(session.config())) {
    const Catch::TestCaseInfo& info = info_of(test);
    if (!channel.wants(info.name)) continue;
    if (!info.isHidden() || JudgeChannel::is_set("JUDGE_INCLUDE_DISABLED")) {
      patterns += (patterns.empty() ? "" : ",") + pattern_for(info.name);
      continue;
    }
    channel.start(info.name, info.name, info.lineInfo.file);
    channel.report({"skipped", info.name, "It is hidden."});
  }
  const char* const arguments[] = {"suite", "--out",      "/dev/null", "--order",
                                   "decl",  "--rng-seed", "1",         patterns.c_str()};
  if (!patterns.empty()) session.run(8, arguments);
  channel.report({"done"});
  return 0;
}
}
