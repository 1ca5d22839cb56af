// Calls a pack's own validator as the format prescribes, and reads what it leaves in its feedback folder.
#pragma once

#include <optional>

#include "judge/engine/build/compile.hpp"
#include "judge/engine/trial/verdict.hpp"
#include "judge/model/error.hpp"
#include "judge/model/result/frames.hpp"

namespace judge::engine {

inline constexpr int kValidatorAccepts = 42;
inline constexpr int kValidatorRejects = 43;

// A job for any of the pack's own programs, under the pack's limits for validators.
sandbox::Job pack_program_job(const model::Pack& pack, const Executable& program, const Words& arguments);

// One test's feedback folder, which lasts through its passes.
class Feedback {
 public:
  Feedback(const model::Pack& pack, const model::TestCase& test);

  // `validator INPUT ANSWER FEEDBACK/ ARGUMENTS`, run among the submission's files if there are any.
  sandbox::Job output_job(const Executable& validator, const fs::path& input,
                          const fs::path& submission) const;

  // `validator LANGUAGE ENTRY FEEDBACK/ ARGUMENTS`.
  sandbox::Job static_job(const Executable& validator, const Executable& submission) const;

  // Puts the ruling, or the validator's failure, in `evidence`. Puts the validator's score, its hint and its
  // message for staff in `result`. Throws PackError for a faulty reason or hint.
  void read(const sandbox::Outcome& outcome, const sandbox::Limits& limits, Evidence& evidence,
            model::TestResult& result) const;

  // The frames of the last pass; as many as fit in `most_bytes`. Throws PackError if they are faulty, unless
  // the validator was `stopped`: how far it had come by then must not decide a verdict.
  model::Frames frames(std::size_t most_bytes, bool stopped) const;

  void add_images(std::size_t most_bytes, model::TestResult& result) const;

  // The input for another pass, if the validator asked for one.
  std::optional<fs::path> take_next_input(int pass);

 private:
  sandbox::Job job(const Executable& validator, Words arguments, const fs::path& submission) const;
  fs::path folder() const;
  [[noreturn]] void blame_validator(const model::PackError& fault) const;
  std::optional<std::string> file(const char* name) const;
  void read_score(oracles::Ruling& ruling, model::TestResult& result) const;

  const model::Pack& pack_;
  const model::TestCase& test_;
  base::TempDir temp_;
};

}  // namespace judge::engine
