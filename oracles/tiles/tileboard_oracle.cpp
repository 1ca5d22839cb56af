#include "oracles/tiles/tileboard_oracle.hpp"

#include <functional>
#include <limits>
#include <vector>

#include "oracles/protocol.hpp"
#include "oracles/tiles/checks.hpp"
#include "oracles/tiles/reader.hpp"
#include "oracles/tiles/student_board.hpp"

namespace oracles::tiles {
namespace {

using Check = std::function<void(DriverSession&)>;

class TileboardOracle final : public Oracle {
 public:
  explicit TileboardOracle(std::vector<Check> checks) : checks_(std::move(checks)) {}

  void open(std::string& say) override { advance(say); }

  void hear(std::string_view line, std::string& say) override {
    auto answer = parse_answer(line);
    if (!answer)
      return reject("protocol", cat("The driver's channel held ", quote(line), ", which is no answer."));
    answers_.push_back(std::move(*answer));
    advance(say);
  }

  std::string awaited() const override { return cat("the result of `", question_, '`'); }

  std::string drawing() const override { return drawing_; }

 private:
  void advance(std::string& say) {
    try {
      for (; current_ < checks_.size(); ++current_) run(checks_[current_]);
      accept("Every call gave what was expected.");
    } catch (const Unanswered& open) {
      question_ = open.question;
      say += question_ + '\n';
    } catch (const Failed& failure) {
      drawing_ = failure.drawing;
      rule(failure.ruling);
    }
  }

  void run(const Check& check) {
    DriverSession session(answers_, findings_);
    check(session);
    findings_ = std::move(session.findings);
    for (Note& found : findings_.notes) note(std::move(found.rule), std::move(found.message));
    findings_.notes.clear();
    answers_.clear();
  }

  std::vector<Check> checks_;
  std::size_t current_ = 0;
  std::vector<Answer> answers_;  // to the current check
  Findings findings_;
  std::string question_;
  std::string drawing_;
};

int read_side(Reader& reader) { return reader.number("the side", 2, 10); }

Board read_sized_board(Reader& reader) { return reader.board("the board", read_side(reader)); }

Check read_moves(Reader& reader) {
  const Board board = read_sized_board(reader);
  const std::string letters(reader.word("the moves"));
  if (Board(board).play(letters) < letters.size()) reader.fail(quote(letters) + " are not legal moves here");
  return [=](DriverSession& session) { check_moves(session, board, letters); };
}

// Appends one of the checks that need the class.
void read_class_check(Reader& reader, std::vector<Check>& checks) {
  if (reader.skip("random")) {
    const int side = read_side(reader);
    const int draws = reader.number("the number of draws", 4 * fewest_distinct_draws, 200);
    checks.emplace_back([=](DriverSession& session) { check_random(session, side, draws); });
    if (side % 2 == 0) checks.emplace_back([=](DriverSession& session) { check_own_goal(session, side); });
  } else if (reader.skip("state")) {
    checks.emplace_back(
        [board = read_sized_board(reader)](DriverSession& each) { check_state(each, board); });
  } else if (reader.skip("equality")) {
    const Board first = read_sized_board(reader);
    const Board second = reader.board("the second board", first.side());
    checks.emplace_back([=](DriverSession& session) { check_equality(session, first, second); });
  } else if (reader.skip("actions")) {
    checks.emplace_back(
        [board = read_sized_board(reader)](DriverSession& each) { check_actions(each, board); });
  } else if (reader.skip("move")) {
    checks.push_back(read_moves(reader));
  } else if (reader.skip("solved")) {
    const Board board = read_sized_board(reader);
    if (board.side() % 2 == 0)
      reader.fail("`solved` needs an odd side: on an even one the student chooses the goal");
    checks.emplace_back([=](DriverSession& session) { check_solved(session, board); });
  } else if (reader.skip("derives")) {
    checks.emplace_back(check_base_class);
  } else {
    reader.fail(cat(quote(reader.word("a check")),
                    " is none of seed, random, state, equality, actions, move, ",
                    "solved, derives and game"));
  }
}

}  // namespace

std::unique_ptr<Oracle> make_tileboard_oracle(std::string_view input) {
  Reader reader(input);
  std::vector<Check> checks;
  bool loaded = false;
  bool played = false;
  while (!reader.at_end()) {
    if (played) reader.fail("nothing may follow `game`, which leaves the student's program running");
    if (reader.skip("seed")) {
      const int seed = reader.number("the seed", 0, std::numeric_limits<int>::max());
      checks.emplace_back([=](DriverSession& session) { session.ask(cat("seed(", seed, ')')); });
    } else if (reader.skip("game")) {
      checks.emplace_back(check_game);
      played = true;
    } else {
      if (!std::exchange(loaded, true)) checks.emplace_back(load_class);
      read_class_check(reader, checks);
    }
  }
  if (!loaded && !played) reader.fail("the input holds no check");
  return std::make_unique<TileboardOracle>(std::move(checks));
}

}  // namespace oracles::tiles
