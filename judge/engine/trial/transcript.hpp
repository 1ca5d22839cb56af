// Records a dialogue in bounded memory, in the form of TestResult::dialogue.
#pragma once

#include <string>
#include <string_view>

#include "judge/model/result/result.hpp"

namespace judge::engine {

class Transcript {
 public:
  static constexpr char kJudge = '<';
  static constexpr char kSubmission = '>';

  // The transcript is complete up to `capacity` bytes; beyond that only its end is kept.
  explicit Transcript(std::size_t capacity) : capacity_(capacity) {}

  // The bytes need not be whole lines.
  void add(char side, std::string_view bytes);
  void start_pass();

  bool is_whole() const { return !cut_; }
  const std::string& text() const { return text_; }

  // Copies the dialogue into `test`: all of it if `whole` is set and nothing was cut,
  // and otherwise the last lines.
  void give_to(model::TestResult& test, bool whole) const;

 private:
  void end_line();
  void cut();

  std::size_t capacity_;
  std::string text_;
  std::size_t omitted_ = 0;
  char open_ = 0;  // the side whose line has not ended, or 0
  bool cut_ = false;
};

}  // namespace judge::engine
