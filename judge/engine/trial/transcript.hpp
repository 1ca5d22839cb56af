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

  // It is whole up to `capacity` bytes; beyond that it holds only the end.
  explicit Transcript(std::size_t capacity) : capacity_(capacity) {}

  // The bytes need not be whole lines.
  void add(char side, std::string_view bytes);
  void start_pass();

  bool is_whole() const { return !cut_; }
  const std::string& text() const { return text_; }

  // Gives the test all of it if `whole` and it is, and otherwise the last lines.
  void give_to(model::TestResult& test, bool whole) const;

 private:
  void end_line();
  void cut();

  std::size_t capacity_;
  std::string text_;
  std::size_t omitted_ = 0;
  char open_ = 0;  // whose line has not ended
  bool cut_ = false;
};

}  // namespace judge::engine
