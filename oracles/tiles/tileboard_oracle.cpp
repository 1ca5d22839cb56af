#include "oracles/tiles/tileboard_oracle.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <vector>

#include "oracles/protocol.hpp"
#include "oracles/tiles/board_making.hpp"
#include "oracles/tiles/checks.hpp"
#include "oracles/tiles/reader.hpp"

namespace oracles::tiles {
namespace {

struct Check {
  std::function<void(DriverSession&)> run;
  bool of_method = false;  // its boards come from board_making.hpp
};

// A test's input, read.
struct Script {
  void add(std::function<void(DriverSession&)> check) { checks.push_back({std::move(check)}); }
  void add_method_check(int side, std::function<void(DriverSession&)> check) {
    sides.insert(side);
    checks.push_back({std::move(check), true});
  }

  std::vector<Check> checks;
  std::set<int> sides;
};

class TileboardOracle final : public Oracle {
 public:
  explicit TileboardOracle(Script script) : checks_(std::move(script.checks)) {
    findings_.sides = std::move(script.sides);
  }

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
      while (current_ < checks_.size()) run_current();
      accept("Every call gave what was expected.");
    } catch (const Unanswered& open) {
      question_ = open.question;
      say += question_ + '\n';
    } catch (const Failed& failure) {
      drawing_ = failure.drawing;
      rule(failure.ruling);
    }
  }

  void run_current() {
    const Check& check = checks_[current_];
    DriverSession session(answers_, findings_);
    try {
      // A test that is run again repeats only its checks of methods.
      if (check.of_method || current_ >= furthest_) check.run(session);
      furthest_ = std::max(furthest_, ++current_);
    } catch (Failed& failure) {
      if (!check.of_method) throw;
      start_again_or_fail(session.findings, std::move(failure));
    }
    findings_ = std::move(session.findings);
    for (Note& found : findings_.notes) note(std::move(found.rule), std::move(found.message));
    findings_.notes.clear();
    answers_.clear();
  }

  void start_again_or_fail(Findings& findings, Failed failure) {
    const std::optional<Making> next = making_after(findings, failure);
    failure.ruling.message += remark_on_making(findings);
    if (!next) throw first_failure_.value_or(failure);
    if (*next == Making::placing) first_failure_ = std::move(failure);
    findings.making = *next;
    current_ = 0;
  }

  std::vector<Check> checks_;
  std::size_t current_ = 0;
  std::size_t furthest_ = 0;
  std::vector<Answer> answers_;  // to the current check
  Findings findings_;
  std::optional<Failed> first_failure_;  // on the constructor's own boards, if others are being tried
  std::string question_;
  std::string drawing_;
};

int read_side(Reader& reader) { return reader.number("the side", 2, 10); }

Board read_sized_board(Reader& reader) { return reader.board("the board", read_side(reader)); }

void read_moves(Reader& reader, Script& script) {
  const Board board = read_sized_board(reader);
  const std::string letters(reader.word("the moves"));
  if (Board(board).play(letters) < letters.size()) reader.fail(quote(letters) + " are not legal moves here");
  script.add_method_check(board.side(),
                          [=](DriverSession& session) { check_moves(session, board, letters); });
}

// Appends one of the checks that need the class.
void read_class_check(Reader& reader, Script& script) {
  if (reader.skip("random")) {
    const int side = read_side(reader);
    const int draws = reader.number("the number of draws", 4 * fewest_distinct_draws, 200);
    script.add([=](DriverSession& session) { check_random(session, side, draws); });
    if (side % 2 == 0) script.add([=](DriverSession& session) { check_own_goal(session, side); });
  } else if (reader.skip("state")) {
    script.add([board = read_sized_board(reader)](DriverSession& each) { check_state(each, board); });
  } else if (reader.skip("equality")) {
    const Board first = read_sized_board(reader);
    const Board second = reader.board("the second board", first.side());
    script.add_method_check(first.side(),
                            [=](DriverSession& session) { check_equality(session, first, second); });
  } else if (reader.skip("actions")) {
    const Board board = read_sized_board(reader);
    script.add_method_check(board.side(), [=](DriverSession& session) { check_actions(session, board); });
  } else if (reader.skip("move")) {
    read_moves(reader, script);
  } else if (reader.skip("solved")) {
    const Board board = read_sized_board(reader);
    if (board.side() % 2 == 0)
      reader.fail("`solved` needs an odd side: on an even one the student chooses the goal");
    script.add_method_check(board.side(), [=](DriverSession& session) { check_solved(session, board); });
  } else if (reader.skip("derives")) {
    script.add(check_base_class);
  } else {
    reader.fail(cat(quote(reader.word("a check")),
                    " is none of seed, random, state, equality, actions, move, ",
                    "solved, derives and game"));
  }
}

}  // namespace

std::unique_ptr<Oracle> make_tileboard_oracle(std::string_view input) {
  Reader reader(input);
  Script script;
  bool loaded = false;
  bool played = false;
  while (!reader.at_end()) {
    if (played) reader.fail("nothing may follow `game`, which leaves the student's program running");
    if (reader.skip("seed")) {
      const int seed = reader.number("the seed", 0, std::numeric_limits<int>::max());
      script.add([=](DriverSession& session) { session.ask(cat("seed(", seed, ')')); });
    } else if (reader.skip("game")) {
      script.add(check_game);
      played = true;
    } else {
      if (!std::exchange(loaded, true)) script.add(load_class);
      read_class_check(reader, script);
    }
  }
  if (!loaded && !played) reader.fail("the input holds no check");
  return std::make_unique<TileboardOracle>(std::move(script));
}

}  // namespace oracles::tiles
