#include "oracles/tiles/driver_session.hpp"

#include <algorithm>

#include "oracles/protocol.hpp"
#include "oracles/tiles/reader.hpp"

namespace oracles::tiles {
namespace {

std::optional<Board> board_of_shape(std::string_view shape) {
  if (!shape.starts_with('[') || !shape.ends_with(']')) return std::nullopt;
  std::string items(shape.substr(1, shape.size() - 2));
  std::ranges::replace(items, ',', ' ');
  std::vector<int> tiles;
  for (const std::string_view item : split_words(items)) {
    const auto tile = to_integer(item);
    if (item != "None" && tile.value_or(0) == 0) return std::nullopt;
    tiles.push_back(tile.value_or(0));
  }
  return Board::from(std::move(tiles));
}

std::string python_items(const Board& board) {
  std::string items;
  for (const int tile : board.tiles()) {
    if (!items.empty()) items += ", ";
    items += tile == 0 ? "None" : std::to_string(tile);
  }
  return items;
}

std::string_view advice_on(std::string_view exception) {
  if (exception.starts_with("SystemExit")) return " exit() ends the caller's program too: return instead.";
  if (exception.starts_with("RecursionError")) return " Something calls itself without end.";
  if (exception.starts_with("EOFError")) return " Only driver.py may read input.";
  return {};
}

}  // namespace

std::optional<Answer> parse_answer(std::string_view line) {
  const std::string_view verb = take_word(line);
  Answer answer;
  if (verb == "returned") {
    answer.kind = Answer::Kind::returned;
    answer.type = take_word(line);
    answer.truth = take_word(line) == "True";
    answer.shape = take_word(line);
    if (answer.shape.empty()) return std::nullopt;
    answer.board = board_of_shape(answer.shape);
  } else if (verb == "raised") {
    answer.kind = Answer::Kind::raised;
  } else if (verb == "reads") {
    answer.kind = Answer::Kind::reads;
  } else if (verb != "stuck") {
    return std::nullopt;
  }
  answer.text = trim(line);
  return answer;
}

std::string outcome(const Answer& answer) {
  switch (answer.kind) {
    case Answer::Kind::returned: return "returned " + answer.text;
    case Answer::Kind::raised: return "raised " + answer.text;
    case Answer::Kind::reads: return "waited for input";
    case Answer::Kind::stuck: break;
  }
  return "did not return";
}

std::string python_list(const Board& board) { return "[" + python_items(board) + "]"; }

std::string python_tuple(const Board& board) { return "(" + python_items(board) + ")"; }

const Answer& DriverSession::ask(const std::string& question) {
  if (used_ == answers_.size()) throw Unanswered{question};
  return answers_[used_++];
}

const Answer& DriverSession::ask_or_fail(const std::string& question, std::string_view call) {
  const Answer& answer = ask(question);
  if (!answer.returned()) fail_by_exception(call, answer);
  return answer;
}

const Answer& DriverSession::ask_with_timeout(std::string_view method, const std::string& question) {
  if (findings.stuck.contains(method)) return given_up_;
  const Answer& answer = ask("try " + question);
  if (answer.kind == Answer::Kind::stuck) findings.stuck.emplace(method);
  return answer;
}

void fail(std::string reason, std::string message, std::string drawing) {
  throw Failed{{.kind = Ruling::Kind::wrong, .reason = std::move(reason), .message = std::move(message)},
               std::move(drawing)};
}

void fail_by_exception(std::string_view call, const Answer& answer) {
  throw Failed{{.kind = Ruling::Kind::crashed,
                .reason = "exception",
                .message = cat(call, ' ', outcome(answer), '.', advice_on(answer.text))}};
}

}  // namespace oracles::tiles
