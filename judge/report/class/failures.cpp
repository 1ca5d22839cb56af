#include "judge/report/class/failures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "judge/base/words.hpp"

namespace judge::report {
namespace {

constexpr std::size_t kListedFailures = 6;
constexpr std::size_t kListedDetails = 3;

using StudentCounts = std::map<std::string, std::size_t>;

std::vector<CommonFailure> commonest(const StudentCounts& counts, std::size_t most) {
  std::vector<CommonFailure> list;
  for (const auto& [name, students] : counts) list.push_back({name, students});
  std::ranges::stable_sort(list, std::greater(), &CommonFailure::students);
  list.resize(std::min(list.size(), most));
  return list;
}

struct FailureCounts {
  std::vector<CommonFailure> listed() const {
    std::vector<CommonFailure> list = commonest(students, kListedFailures);
    for (CommonFailure& failure : list) {
      const StudentCounts& all = details.at(failure.name);
      Words parts;
      for (const CommonFailure& part : commonest(all, kListedDetails))
        parts.push_back(fmt::format("{} ({})", part.name, part.students));
      if (all.size() > parts.size()) parts.push_back(fmt::format("and {} more", all.size() - parts.size()));
      failure.detail = base::join(parts, ", ");
    }
    return list;
  }

  StudentCounts students;
  std::map<std::string, StudentCounts> details;
};

}  // namespace

std::string cause_of(const course::Shortfall& shortfall) {
  const std::string_view verdict =
      shortfall.verdict == model::Verdict::AC ? "lost marks" : model::verdict_code(shortfall.verdict);
  return fmt::format("{}{}{}", verdict, shortfall.reason.empty() ? "" : " ", shortfall.reason);
}

CommonFailures common_failures(const course::Sheet& sheet, const std::string& assignment) {
  FailureCounts tests;
  FailureCounts causes;
  for (const course::GradeRow& row : sheet.rows) {
    if (row.assignment != assignment) continue;
    std::set<std::string> own_causes;
    if (row.shortfalls.empty() && (row.verdict == model::Verdict::CE || row.verdict == model::Verdict::RV)) {
      const std::string cause(model::verdict_code(row.verdict));
      ++causes.students[cause];
      ++causes.details[cause]["no test ran"];
    }
    for (const course::Shortfall& shortfall : row.shortfalls) {
      if (shortfall.verdict == model::Verdict::AC) continue;
      const std::string cause = cause_of(shortfall);
      ++tests.students[shortfall.test];
      ++tests.details[shortfall.test][cause];
      causes.students[cause] += own_causes.insert(cause).second ? 1 : 0;
      ++causes.details[cause][shortfall.test];
    }
  }
  return {tests.listed(), causes.listed()};
}

}  // namespace judge::report
