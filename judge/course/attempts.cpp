#include "judge/course/attempts.hpp"

#include "judge/engine/score/scoring.hpp"
#include "judge/model/error.hpp"

namespace judge::course {

model::Result judge_attempt(const Judge& judge, const model::Pack& pack,
                            const std::function<model::Submission()>& read) {
  try {
    return judge(pack, read());
  } catch (const model::SubmissionError& error) {
    return engine::unreadable_submission(pack, error.what());
  }
}

}  // namespace judge::course
