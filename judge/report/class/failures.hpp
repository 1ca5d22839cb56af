// The commonest failures in a class, by test and by reason.
#pragma once

#include <string>
#include <vector>

#include "judge/course/sheet.hpp"

namespace judge::report {

struct CommonFailure {
  std::string name;  // a test's, or a cause such as "WA gave_up"
  std::size_t students = 0;
  std::string detail;  // a test's causes, or the tests with this cause
};

// Each list has the commonest few, in that order.
struct CommonFailures {
  std::vector<CommonFailure> by_test;
  std::vector<CommonFailure> by_cause;
};

CommonFailures common_failures(const course::Sheet& sheet, const std::string& assignment);

// "WA gave_up"
std::string cause_of(const course::Shortfall& shortfall);

}  // namespace judge::report
