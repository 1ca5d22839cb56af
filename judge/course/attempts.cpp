#include "judge/course/attempts.hpp"

#include "judge/engine/score/scoring.hpp"
#include "judge/model/error.hpp"

namespace judge {

Result judge_attempt(const Judge& judge, const Pack& pack, const std::function<Submission()>& read) {
  try {
    return judge(pack, read());
  } catch (const SubmissionError& error) {
    return unreadable_submission(pack, error.what());
  }
}

}  // namespace judge
