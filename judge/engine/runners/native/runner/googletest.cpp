// Runs a GoogleTest suite's cases for the judge.
#include "framework.h"

#include "judge_channel.hpp"

namespace {

std::string id_of(const testing::TestInfo& test) {
  return std::string(test.test_suite_name()) + "." + test.name();
}

// "Small/Sum.Adds/3" is called "Small.Sum.Adds[3]".
std::string name_of(const testing::TestInfo& test) {
  std::string name = test.name();
  if (name.find('/') != std::string::npos) name.replace(name.find('/'), 1, "[") += "]";
  return std::string(test.test_suite_name()) + "." + name;
}

class Reporter : public testing::EmptyTestEventListener {
  void OnTestSuiteStart(const testing::TestSuite& suite) override {
    channel.report({"scope", std::string(suite.name()) + "."});
  }

  void OnTestStart(const testing::TestInfo& test) override {
    last_ = &test;
    channel.start(id_of(test), name_of(test), test.file());
  }

  void OnTestEnd(const testing::TestInfo& test) override { report(test, *test.result()); }

  void OnTestSuiteEnd(const testing::TestSuite& suite) override {
    report_teardown(suite.ad_hoc_test_result());
  }

  void OnTestProgramEnd(const testing::UnitTest& all) override {
    report_teardown(all.ad_hoc_test_result());
    channel.report({"done"});
  }

  // What fails outside the cases fails the last of them.
  void report_teardown(const testing::TestResult& result) {
    if (last_ == nullptr || !result.Failed()) return;
    OnTestStart(*last_);
    report(*last_, result);
  }

  static void report(const testing::TestInfo& test, const testing::TestResult& result) {
    std::string message;
    for (int i = 0; i < result.total_part_count(); ++i) {
      const testing::TestPartResult& part = result.GetTestPartResult(i);
      if (part.passed()) continue;
      if (part.file_name() != nullptr)
        message += part.file_name() + (":" + std::to_string(part.line_number())) + ": ";
      message += std::string(part.message()) + "\n";
    }
    if (test.value_param() != nullptr && !message.empty())
      message += std::string("GetParam() = ") + test.value_param();
    const bool threw = message.find(" thrown in ") != std::string::npos;
    const char* status = result.Failed()    ? (threw ? "raised" : "failed")
                         : result.Skipped() ? "skipped"
                                            : "passed";
    channel.report({status, id_of(test), message});
  }

  const testing::TestInfo* last_ = nullptr;
};

bool is_disabled(const testing::TestInfo& test) {
  return (std::string("/") + test.test_suite_name() + "/" + test.name()).find("/DISABLED_") !=
         std::string::npos;
}

void choose_cases() {
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  const bool include_disabled = JudgeChannel::is_set("JUDGE_INCLUDE_DISABLED");
  std::string filter;
  for (int i = 0; i < all.total_test_suite_count(); ++i) {
    for (int j = 0; j < all.GetTestSuite(i)->total_test_count(); ++j) {
      const testing::TestInfo& test = *all.GetTestSuite(i)->GetTestInfo(j);
      const std::string id = id_of(test);
      if (!channel.wants(id)) continue;
      if (include_disabled || !is_disabled(test)) {
        filter += id + ":";
        continue;
      }
      channel.start(id, name_of(test), test.file());
      channel.report({"skipped", id, "It is disabled."});
    }
  }
  testing::GTEST_FLAG(filter) = filter + "no.case";
  testing::GTEST_FLAG(also_run_disabled_tests) = include_disabled;
}

}  // namespace

extern "C" {

int __real_main(int count, char** arguments) __attribute__((weak));
int __real_mkstemp(char* name);

// Death tests keep a file in /tmp, which the sandbox may lack. The new start of the name is as long as the
// old.
int __wrap_mkstemp(char* name) {
  if (std::strncmp(name, "/tmp/", 5) == 0) std::memcpy(name, "././.", 5);
  return __real_mkstemp(name);
}

int __wrap_main(int count, char** arguments) {
#ifdef GMOCK_PP_CAT
  testing::InitGoogleMock(&count, arguments);
#else
  testing::InitGoogleTest(&count, arguments);
#endif
  if (channel.is_open()) {
    testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new Reporter);
    choose_cases();
  }
  const int status =
      JudgeChannel::is_set("JUDGE_SUITE_HAS_MAIN") ? __real_main(count, arguments) : RUN_ALL_TESTS();
  return channel.is_open() ? 0 : status;
}
}
