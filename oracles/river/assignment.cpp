#include "oracles/river/assignment.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "oracles/oracle.hpp"
#include "oracles/protocol.hpp"

namespace oracles::river {
namespace {

constexpr int most_arguments = 100;
constexpr int most_nested_lists = 4;

// Reads NAME(ARGUMENT,...), where an argument is a variable, a number, an atom or a list of those.
class QueryReader {
 public:
  explicit QueryReader(std::string_view text) : rest_(text) {}

  // Fills in all that follows from the query, and returns whether it is well formed.
  bool read_into(AssignmentPart& part) {
    const std::string name(word());
    if (name.empty() || std::islower(name[0]) == 0 || !rest_.starts_with('(') || !take('(')) return false;
    const std::size_t arity = arguments(')', 0);
    if (arity == 0 || arity > most_arguments || variables_.empty() || !trim(rest_).empty()) return false;
    part.predicate = cat(name, '/', arity);
    part.request = has_values_ || variables_.size() < arity ? part.query : part.predicate;
    part.states = variables_.size() > 1 ? variables_.size() : 0;
    return true;
  }

 private:
  bool take(char mark) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view word() {
    rest_ = trim(rest_);
    const auto end =
        std::ranges::find_if(rest_, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; });
    const std::string_view found(rest_.begin(), end);
    rest_.remove_prefix(found.size());
    return found;
  }

  bool argument(int depth) {
    if (take('[')) {
      has_values_ = true;
      return depth < most_nested_lists && (take(']') || arguments(']', depth + 1) > 0);
    }
    const std::string_view text = word();
    if (text.empty() || text[0] == '_') return false;
    if (std::isupper(text[0]) != 0) return variables_.insert(text), true;
    has_values_ = true;
    return std::isdigit(text[0]) == 0 ||
           (text.size() < 10 && text.find_first_not_of("0123456789") == std::string_view::npos);
  }

  // How many there are before `end`; 0 if they are malformed.
  std::size_t arguments(char end, int depth) {
    for (std::size_t count = 1; argument(depth); ++count) {
      if (take(end)) return count;
      if (!take(',')) break;
    }
    return 0;
  }

  std::string_view rest_;
  std::set<std::string_view> variables_;
  bool has_values_ = false;
};

std::string query_of_predicate(const std::string& key, const std::string& predicate) {
  const std::size_t slash = predicate.find('/');
  if (slash == std::string::npos)
    throw ParameterError(key, "must be a name and an arity, such as solve/1, not " + quote(predicate));
  const auto arity = whole_parameter({{key, predicate.substr(slash + 1)}}, key, 1, 1, most_arguments);
  std::string variables = arity == 1 ? "P" : "S1";
  for (int i = 2; i <= arity; ++i) variables += cat(",S", i);
  return cat(predicate.substr(0, slash), '(', variables, ')');
}

void read_query(AssignmentPart& part, const Parameters& parameters) {
  const auto predicate = parameters.find(part.name + ".predicate");
  const auto query = parameters.find(part.name + ".query");
  const bool by_predicate = query == parameters.end() && predicate != parameters.end();
  if (by_predicate) part.query = query_of_predicate(predicate->first, predicate->second);
  if (query != parameters.end()) part.query = trim(query->second);
  // The driver is sent the query as one line.
  std::ranges::replace_if(part.query, [](unsigned char c) { return std::isspace(c) != 0; }, ' ');
  if (part.query.ends_with('.')) part.query.pop_back();
  if (const std::string text = part.query; !QueryReader(text).read_into(part)) {
    throw ParameterError(
        part.name + (by_predicate ? ".predicate" : ".query"),
        "must be one call with a variable for the answer, such as solve(P) or cross(4,4,3,P). "
        "Its arguments may be named variables, numbers, atoms and lists.");
  }
  if (predicate != parameters.end() && predicate->second != part.predicate)
    throw ParameterError(predicate->first,
                         cat("is ", quote(predicate->second), ", but the query calls ", part.predicate));
}

void read_puzzle_size(AssignmentPart& part, const Parameters& parameters) {
  for (const auto& [key, count] : {std::pair(".foxes", &part.puzzle.foxes),
                                   {".hens", &part.puzzle.hens},
                                   {".seats", &part.puzzle.seats}}) {
    *count = static_cast<int>(whole_parameter(parameters, part.name + key, *count, 1, 100));
    if (*count == 0) throw ParameterError(part.name + key, "is missing");
  }
  try {
    if (solutions_of(part).empty() && (part.states > 0 || part.may_repeat)) {
      throw ParameterError(part.name, part.states == 0
                                          ? "has no solution, so may_repeat would pass any program"
                                          : cat("has no solution of ", part.states,
                                                " states, one for each variable of ", part.query));
    }
  } catch (const InputError& error) {
    throw ParameterError(part.name, cat("is too large: ", error.what()));
  }
}

void read_part(AssignmentPart& part, const Parameters& parameters) {
  read_query(part, parameters);
  if (const auto given = parameters.find(part.name + ".may_repeat"); given != parameters.end()) {
    if (given->second != "true" && given->second != "false")
      throw ParameterError(given->first, "must be true or false");
    part.may_repeat = given->second == "true";
  }
  read_puzzle_size(part, parameters);
}

}  // namespace

std::vector<AssignmentPart> read_assignment(const Parameters& parameters) {
  std::vector<AssignmentPart> parts{
      {.name = "part1", .query = "foxhen(A,B,C,D,E,F)", .puzzle = {2, 2, 2}, .may_repeat = true},
      {.name = "part2", .query = "solve(P)", .puzzle = {3, 3, 2}}};
  for (const auto& [key, value] : parameters) {
    const std::string name = key.substr(0, key.find('.'));
    if (name.starts_with("part") && std::ranges::count(parts, name, &AssignmentPart::name) == 0)
      parts.push_back({.name = name});
  }
  std::vector<std::string> keys;
  for (const AssignmentPart& part : parts) {
    for (const char* key : {".predicate", ".query", ".foxes", ".hens", ".seats", ".may_repeat"})
      keys.push_back(part.name + key);
  }
  allow_parameters(parameters, keys);
  for (AssignmentPart& part : parts) read_part(part, parameters);
  return parts;
}

std::vector<Crossing> solutions_of(const AssignmentPart& part) {
  std::vector<Crossing> solutions = all_solutions(part.puzzle);
  std::erase_if(solutions, [&](const Crossing& one) { return part.states > 0 && one.size() != part.states; });
  return solutions;
}

}  // namespace oracles::river
