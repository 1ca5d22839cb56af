#include "oracles/river/foxhen.hpp"

#include <algorithm>

#include "oracles/protocol.hpp"
#include "oracles/river/assignment.hpp"
#include "oracles/river/tally.hpp"

namespace oracles::river {
namespace {

constexpr std::size_t answers_checked_after_the_last = 1000;

// Prolog writes an unbound variable as _ and a number.
bool has_unbound_variable(std::string_view answer) {
  for (std::size_t at = answer.find('_'); at != std::string_view::npos; at = answer.find('_', at + 1)) {
    if (at == 0 || std::string_view("[(,|+-").find(answer[at - 1]) != std::string_view::npos) return true;
  }
  return false;
}

std::string_view advice_on_form(std::string_view answer) {
  if (has_unbound_variable(answer)) {
    return "A name that starts with _ is an unbound variable: give every state, and the end of the list, a "
           "value.";
  }
  if (answer.find_first_of("+-*") != std::string_view::npos) {
    return "Arithmetic was left as a term: = does not evaluate, so write X is A - B.";
  }
  return "Each state must be a list of three integers, [Foxes,Hens,Boats].";
}

std::string_view advice_on_exception(std::string_view term) {
  if (term.starts_with("error(instantiation_error")) {
    return " A variable was used before it had a value: put the goal that binds it first.";
  }
  if (term.starts_with("error(type_error(evaluable"))
    return " Something that is no number reached arithmetic.";
  return "";
}

class FoxhenOracle : public TallyOracle {
 public:
  explicit FoxhenOracle(const AssignmentPart& part)
      : TallyOracle(part.puzzle, solutions_of(part)), part_(part) {}

  void open(std::string& say) override { say += cat(part_.request, ".\n"); }

  // The driver's keywords are in capitals. No answer can be mistaken for one, because Prolog quotes an atom
  // in capitals.
  void hear(std::string_view line, std::string& say) override {
    std::string_view detail = line;
    const std::string_view word = take_word(detail);
    detail = trim(detail);
    if (word == "DATABASE") return database_changed(detail);
    if (word == "END") return conclude();
    if (word != "HALT" && word != "UNDEFINED" && word != "EXCEPTION") return answer(line, say);
    if (earned()) return conclude();
    if (word == "UNDEFINED") return undefined(detail);
    if (word == "EXCEPTION") {
      return crash("exception",
                   cat(part_.query, " raised ", quote(detail, 200), ".", advice_on_exception(detail)));
    }
    reject("early_exit",
           cat(part_.query, " called halt, stop or abort. Just succeed once for each solution."));
  }

  std::string awaited() const override {
    if (complete())
      return cat(part_.query, " to fail after its last solution; a search that never repeats a state ends");
    return cat("a new answer of ", part_.query, ", after ", distinct(), " of its solutions");
  }

  std::optional<Ruling> earned() const override {
    if (!part_.may_repeat || !complete()) return std::nullopt;
    return Ruling{.message = cat("Every solution was given: ", distinct(), " in all.")};
  }

 private:
  void answer(std::string_view line, std::string& say) {
    const std::optional<Crossing> crossing = read_crossing(line);
    if (!crossing) {
      return reject("protocol", cat("Answer ", heard() + 1, " of ", part_.query, " is ", quote(line, 200),
                                    ". ", advice_on_form(line)));
    }
    const bool spare = complete();
    record_solution(*crossing, part_.may_repeat);
    if (ruling()) return;
    if (spare && ++spare_answers_ == answers_checked_after_the_last) return conclude();
    say += "more.\n";
  }

  void undefined(std::string_view predicate) {
    if (predicate == part_.predicate) {
      return crash("missing_predicate", cat("The file does not define ", predicate, ", so ", part_.query,
                                            " cannot be asked. Check its name and its number of arguments."));
    }
    if (predicate == "not/1") {
      return crash("undefined_predicate", "GNU Prolog has no not/1. Write \\+ Goal in place of not(Goal).");
    }
    crash("undefined_predicate",
          cat(part_.query, " called ", quote(predicate),
              ", which neither the file nor GNU Prolog defines. Check its name and its "
              "number of arguments."));
  }

  void database_changed(std::string_view predicate) {
    rule({.kind = Ruling::Kind::violation,
          .reason = "database",
          .message = cat("The program called ", quote(predicate),
                         " as it ran. The database must not change: pass "
                         "what you need to remember as an argument.")});
  }

  void crash(std::string reason, std::string message) {
    rule({.kind = Ruling::Kind::crashed, .reason = std::move(reason), .message = std::move(message)});
  }

  AssignmentPart part_;
  std::size_t spare_answers_ = 0;
};

}  // namespace

std::unique_ptr<Oracle> make_foxhen_oracle(std::string_view input, const Parameters& parameters) {
  const std::vector<AssignmentPart> parts = read_assignment(parameters);
  auto part = std::ranges::find(parts, trim(input), &AssignmentPart::name);
  if (part == parts.end()) part = std::ranges::find(parts, trim(input), &AssignmentPart::predicate);
  if (part != parts.end()) return std::make_unique<FoxhenOracle>(*part);
  std::string names;
  for (const AssignmentPart& one : parts)
    names += cat(names.empty() ? "" : " or ", one.name, " (", one.predicate, ")");
  throw InputError(cat("expected ", names, ", but found ", quote(trim(input), 40)), 1);
}

}  // namespace oracles::river
