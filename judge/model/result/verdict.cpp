#include "judge/model/result/verdict.hpp"

#include <array>

namespace judge::model {
namespace {

struct VerdictNames {
  std::string_view code;
  std::string_view title;
};

constexpr std::array<VerdictNames, 9> kVerdictNames{{{"AC", "Accepted"},
                                                     {"WA", "Wrong answer"},
                                                     {"TLE", "Time limit exceeded"},
                                                     {"MLE", "Memory limit exceeded"},
                                                     {"OLE", "Output limit exceeded"},
                                                     {"RTE", "Run-time error"},
                                                     {"CE", "Compile error"},
                                                     {"RV", "Rule violation"},
                                                     {"JE", "Judge error"}}};

constexpr bool reasons_are_in_order() {
  for (std::size_t i = 0; i < kJudgeReasons.size(); ++i) {
    if (kJudgeReasons.at(i).reason != static_cast<JudgeReason>(i)) return false;
  }
  return true;
}
static_assert(reasons_are_in_order());

const ReasonRow& row_of(JudgeReason reason) { return kJudgeReasons.at(static_cast<int>(reason)); }

}  // namespace

std::string_view verdict_code(Verdict verdict) { return kVerdictNames.at(static_cast<int>(verdict)).code; }

std::string_view verdict_title(Verdict verdict) { return kVerdictNames.at(static_cast<int>(verdict)).title; }

std::optional<Verdict> parse_verdict(std::string_view code) {
  for (std::size_t i = 0; i < kVerdictNames.size(); ++i) {
    if (kVerdictNames.at(i).code == code) return static_cast<Verdict>(i);
  }
  return std::nullopt;
}

int exit_status(Verdict verdict) {
  if (verdict == Verdict::JE) return 3;
  return verdict == Verdict::AC ? 0 : 1;
}

Verdict verdict_of(JudgeReason reason) { return row_of(reason).verdict.value(); }

Reason::Reason(JudgeReason own) : word_(row_of(own).word) {}

Reason Reason::from_word(std::string word) {
  Reason reason;
  reason.word_ = std::move(word);
  return reason;
}

}  // namespace judge::model
