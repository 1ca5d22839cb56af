// An oracle is the judge's side of one test's dialogue: a state machine from lines heard to lines said.
// It starts no process and opens no file. Its caller splits the lines, keeps the time and owns the pipes.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace oracles {

struct Ruling {
  enum class Kind {
    accepted,
    wrong,
    violation,  // a driver saw the submission break a source rule
    crashed,    // a driver caught an error that the submission raised
  };
  Kind kind = Kind::accepted;
  std::string reason;   // a stable identifier; empty for full marks
  std::string message;  // what happened, where, and what to try
  double marks = 1;     // the share of the test's score, if accepted
};

// Something for the instructor that changes no score.
struct Note {
  std::string rule;
  std::string message;
};

// A test's input is malformed. Line and column count from 1; 0 means unknown.
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& message, int at_line = 0, int at_column = 0)
      : std::runtime_error(message), line(at_line), column(at_column) {}

  // "FILE:LINE:COLUMN: message", without what is unknown.
  std::string in_file(std::string file) const {
    if (line > 0) file += ":" + std::to_string(line);
    if (line > 0 && column > 0) file += ":" + std::to_string(column);
    return file + ": " + what();
  }

  int line;
  int column;
};

class Oracle {
 public:
  virtual ~Oracle() = default;

  // Appends the opening lines, each with its newline, to `say`.
  virtual void open(std::string& say) = 0;

  // Takes one line, trimmed and not empty, and appends any reply. Not called again once there is a ruling.
  virtual void hear(std::string_view line, std::string& say) = 0;

  // What the submission must send next, worded to complete "the judge was waiting for ".
  virtual std::string awaited() const = 0;

  // A ruling that stands even if the submission now crashes or runs out of time.
  virtual std::optional<Ruling> earned() const { return std::nullopt; }

  // The present state as plain text for a terminal, at most about 110 columns by 50 lines. May be empty.
  virtual std::string drawing() const { return {}; }

  // A JSON object with all that a replay needs besides the dialogue; "kind" names the player. May be empty.
  // It says where a rejected submission went wrong, as "fault", because a page must not apply the rules
  // itself.
  virtual std::string scene() const { return {}; }

  // The factor by which the pack's time and output limits grow for this input. Above 1 only for very large
  // inputs.
  virtual double workload() const { return 1; }

  const std::optional<Ruling>& ruling() const { return ruling_; }
  const std::vector<Note>& notes() const { return notes_; }

 protected:
  void rule(Ruling ruling) { ruling_ = std::move(ruling); }
  void accept(std::string message) { rule({.message = std::move(message)}); }
  void reject(std::string reason, std::string message) {
    rule({.kind = Ruling::Kind::wrong, .reason = std::move(reason), .message = std::move(message)});
  }
  void note(std::string name, std::string message) {
    notes_.push_back({std::move(name), std::move(message)});
  }

 private:
  std::optional<Ruling> ruling_;
  std::vector<Note> notes_;
};

}  // namespace oracles
