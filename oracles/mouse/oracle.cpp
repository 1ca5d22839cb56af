#include "oracles/mouse/oracle.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "oracles/mouse/draw.hpp"
#include "oracles/mouse/read.hpp"
#include "oracles/mouse/trek.hpp"
#include "oracles/protocol.hpp"

namespace oracles::mouse {
namespace {

std::optional<Direction> direction_named(char letter) {
  switch (letter | ('a' - 'A')) {
    case 'n': return north;
    case 'e': return east;
    case 's': return south;
    case 'w': return west;
    default: return std::nullopt;
  }
}

std::string counted_as(std::int64_t count, std::string_view noun) {
  return cat(count, " ", noun, count == 1 ? "" : "s");
}

std::string protocol_advice(std::string_view line) {
  const std::string_view word = take_word(line);
  if (same_word(word, "MOVE")) return "MOVE takes one letter, N, E, S or W, and then the line ends.";
  if (same_word(word, "SNIFF") || same_word(word, "FOUND") || same_word(word, "NONE")) {
    return "That command stands alone on its line.";
  }
  return "The commands are MOVE N, MOVE E, MOVE S, MOVE W, SNIFF, FOUND and NONE, one a line. Print anything "
         "else to stderr.";
}

class MouseOracle final : public Oracle {
 public:
  MouseOracle(Maze maze, Budgets budgets) : trek_(std::move(maze), budgets), budget_(trek_.budget()) {}

  void open(std::string& say) override { say += cat(maze().bounds.rows, " ", maze().bounds.cols, "\n"); }

  void hear(std::string_view line, std::string& say) override {
    // Nearly every line is spelled as the statement has it, and needs no splitting into words.
    if (line.size() == 6 && line.starts_with("MOVE ")) {
      if (const auto way = direction_named(line[5])) return move(*way, say);
    } else if (line == "SNIFF") {
      return sniff(say);
    }
    hear_any_spelling(line, say);
  }

  std::string awaited() const override { return "the mouse's next command (MOVE, SNIFF, FOUND or NONE)"; }
  std::string drawing() const override { return draw_trek(trek_); }
  std::string scene() const override { return trek_scene(trek_, ruling() ? ruling()->reason : "", blamed_); }
  double workload() const override {
    return std::max(1.0, static_cast<double>(trek_.reachable().size()) / 10000);
  }

 private:
  const Maze& maze() const { return trek_.maze(); }
  std::string here() const { return place_name(maze(), trek_.here()); }
  std::string reach() const { return counted_as(std::ssize(trek_.reachable()), "reachable cell"); }

  void hear_any_spelling(std::string_view line, std::string& say) {
    std::string_view rest = line;
    const std::string_view word = take_word(rest);
    rest = trim(rest);
    if (rest.size() == 1 && same_word(word, "MOVE")) {
      if (const auto way = direction_named(rest[0])) return move(*way, say);
    } else if (rest.empty()) {
      if (same_word(word, "SNIFF")) return sniff(say);
      if (same_word(word, "FOUND")) return hear_found();
      if (same_word(word, "NONE")) return hear_none();
    }
    reject("protocol", cat("The mouse sent ", quote(line), ", which is no command. ", protocol_advice(line)));
  }

  void move(Direction way, std::string& say) {
    if (trek_.moves() == budget_) return reject_over_budget("MOVE");
    say += trek_.move(way) ? std::string_view("OK\n") : std::string_view("WALL\n");
  }

  void sniff(std::string& say) {
    if (trek_.sniffs() == budget_) return reject_over_budget("SNIFF");
    say += trek_.sniff() ? std::string_view("YES\n") : std::string_view("NO\n");
  }

  std::int64_t visited() const {
    return std::ranges::count_if(trek_.reachable(), [&](int cell) { return trek_.trace(cell).visited; });
  }

  std::string why_over_budget() const {
    const auto smelt = [&](int cell) { return maze().has_cheese(cell) && trek_.trace(cell).sniffed; };
    if (std::ranges::any_of(trek_.reachable(), smelt)) {
      return "SNIFF had already said YES: say FOUND there, at once.";
    }
    if (trek_.unsniffed() == 0) {
      return "It had sniffed them all, and no cheese can be reached. Keep track of what is left to explore, "
             "and "
             "say NONE when nothing is.";
    }
    if (visited() == std::ssize(trek_.reachable())) {
      return cat("It had visited them all, but left ", trek_.unsniffed(),
                 " unsniffed. Sniff in every new cell.");
    }
    if (trek_.moves() < budget_) return "One SNIFF in each cell is enough: the answer never changes.";
    return cat("It had visited ", visited(), " of them, and ", trek_.bumps(), " of its moves hit a wall. ",
               "Remember the cells that you have been in, and step back when no neighbour is new.");
  }

  void reject_over_budget(std::string_view command) {
    reject("move_budget", cat("The mouse used up the ", budget_, " ", command, "s allowed for ", reach(),
                              ". ", why_over_budget()));
  }

  void hear_found() {
    if (trek_.may_say_found()) return accept_with_marks(cat("Found the cheese at ", here()));
    const std::optional<int> cheese = trek_.nearest_cheese();
    blamed_ = trek_.here();
    std::string why =
        trek_.trace(trek_.here()).sniffed ? ", where SNIFF had said NO." : " without sniffing there.";
    if (cheese && trek_.trace(*cheese).sniffed) {
      why += cat(" It had smelt the cheese at ", place_name(maze(), *cheese),
                 " and walked on: stop moving as soon as SNIFF says YES.");
    } else {
      why += " FOUND is right only in a cell where SNIFF said YES; a lucky guess does not count.";
    }
    reject("false_found", cat("The mouse said FOUND at ", here(), why));
  }

  void hear_none() {
    if (trek_.may_say_none()) return accept_with_marks(cat("Showed that there is no cheese in ", reach()));
    const std::optional<int> cheese = trek_.nearest_cheese();
    if (cheese && trek_.trace(*cheese).sniffed) {
      blamed_ = cheese;
      return reject("gave_up", cat("The mouse said NONE, although SNIFF had said YES at ",
                                   place_name(maze(), *cheese), ". Say FOUND there."));
    }
    const int missed =
        *std::ranges::find_if(trek_.reachable(), [&](int cell) { return !trek_.trace(cell).sniffed; });
    blamed_ = missed;
    reject("gave_up", cat("The mouse said NONE with ", trek_.unsniffed(), " of ", reach(),
                          " not sniffed, such as ", place_name(maze(), missed),
                          trek_.trace(missed).visited ? ", where it had been" : ", where it never went", ". ",
                          cheese ? cat("There is cheese at ", place_name(maze(), *cheese), ". ") : "",
                          "NONE is right only once every cell that can be reached has been sniffed."));
  }

  void accept_with_marks(const std::string& feat) {
    const std::string summary = cat(feat, ", in ", counted_as(trek_.moves(), "move"), ".");
    if (trek_.moves() <= trek_.full_marks_moves()) return accept(summary);
    rule({.reason = "many_moves",
          .message = cat(summary, " That earns ", std::floor(trek_.marks() * 1000) / 10,
                         "%: full marks need at most ", trek_.full_marks_moves(), " moves for ", reach(),
                         trek_.full_marks_moves() > 4 * std::ssize(trek_.reachable())
                             ? ". Depth-first search keeps within that."
                             : "."),
          .marks = trek_.marks()});
  }

  Trek trek_;
  std::int64_t budget_;
  std::optional<int> blamed_;  // the cell that shows a FOUND or a NONE to be wrong
};

}  // namespace

std::unique_ptr<Oracle> make_oracle(std::string_view input, const Parameters& parameters) {
  return std::make_unique<MouseOracle>(read_maze(input), read_budgets(parameters));
}

}  // namespace oracles::mouse
