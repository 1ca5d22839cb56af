#include "judge/tools/stress/input_graphs.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace judge::tools {
namespace {

constexpr std::size_t kMostGraphGuesses = 12;
constexpr std::size_t kMostHeaderLine = 3;    // a graph's counters are looked for down to this line,
constexpr std::size_t kMostHeaderTokens = 6;  // in lines of up to this many tokens

// The number of the first node, if the lines are edges between `nodes` nodes.
std::optional<std::int64_t> first_node_of(const TokenText& text, const InputGraph& graph,
                                          std::int64_t nodes) {
  if (graph.edges == 0 || graph.first_line + graph.edges > text.lines.size()) return std::nullopt;
  std::int64_t least = 1;
  std::int64_t most = 0;
  for (std::size_t line = graph.first_line; line < graph.first_line + graph.edges; ++line) {
    if (text.lines[line].size() < 2) return std::nullopt;
    for (const std::size_t token : {0, 1}) {
      least = std::min(least, text.number_at({line, token}).value_or(-1));
      most = std::max(most, text.number_at({line, token}).value_or(-1));
    }
  }
  return least >= 0 && most - least < nodes ? std::optional(least) : std::nullopt;
}

// The places of the other numbers that could be nodes.
std::vector<TokenText::Place> other_mentions(const TokenText& text, const InputGraph& graph) {
  const std::int64_t nodes = *text.number_at(graph.node_counter);
  std::vector<TokenText::Place> places;
  for (std::size_t line = graph.node_counter.line; line < text.lines.size();
       line = line == graph.node_counter.line ? graph.first_line + graph.edges : line + 1) {
    // A number that stands alone is more likely to count what follows.
    for (TokenText::Place place{line, 0};
         text.lines[line].size() > 1 && place.token < text.lines[line].size(); ++place.token) {
      const std::int64_t value = text.number_at(place).value_or(-1);
      if (place != graph.node_counter && place != graph.edge_counter && value >= graph.first_node &&
          value - graph.first_node < nodes)
        places.push_back(place);
    }
  }
  return places;
}

void add_graph_guesses(const TokenText& text, InputGraph graph, std::vector<InputGraph>& graphs) {
  const std::int64_t nodes = text.number_at(graph.node_counter).value_or(0);
  const std::int64_t edges = graph.edge_counter ? text.number_at(*graph.edge_counter).value_or(0) : nodes - 1;
  const std::size_t next = graph.node_counter.line + 1;
  if (nodes < 2 || edges < 1 || next >= text.lines.size()) return;
  graph.edges = static_cast<std::size_t>(edges);
  for (const bool has_values : {true, false}) {
    graph.has_node_values = has_values;
    graph.first_line = next + (has_values ? 1 : 0);
    const std::optional<std::int64_t> first_node = first_node_of(text, graph, nodes);
    if (!first_node || (has_values && std::ssize(text.lines[next]) != nodes)) continue;
    graph.first_node = *first_node;
    if (!other_mentions(text, graph).empty()) graphs.emplace_back(graph).names_nodes_elsewhere = true;
    graphs.push_back(graph);
  }
}

// Nodes that have been made one. The graph's last node stays the last, as it is often a goal.
class MergedNodes {
 public:
  explicit MergedNodes(std::int64_t last) : last_(last) {}

  std::int64_t survivor(std::int64_t node) {
    std::int64_t found = node;
    while (merged_into_.contains(found)) found = merged_into_.at(found);
    while (node != found) node = std::exchange(merged_into_.at(node), found);
    return found;
  }

  void merge(std::int64_t one, std::int64_t other) {
    const auto [low, high] = std::minmax({survivor(one), survivor(other)});
    if (low != high) high == last_ ? merged_into_[low] = high : merged_into_[high] = low;
  }

 private:
  std::int64_t last_;
  std::map<std::int64_t, std::int64_t> merged_into_;
};

}  // namespace

std::vector<InputGraph> graphs_in(const TokenText& text) {
  std::vector<InputGraph> graphs;
  for (std::size_t line = 0; line < std::min(text.lines.size(), kMostHeaderLine); ++line) {
    const std::size_t width = text.lines[line].size();
    for (std::size_t token = 0; token < width && width <= kMostHeaderTokens; ++token) {
      if (token + 1 < width)
        add_graph_guesses(text, {{line, token}, TokenText::Place{line, token + 1}}, graphs);
      add_graph_guesses(text, {{line, token}}, graphs);
    }
  }
  graphs.resize(std::min(graphs.size(), kMostGraphGuesses));
  return graphs;
}

std::string with_contracted_edges(const TokenText& text, const InputGraph& graph, std::size_t first,
                                  std::size_t count) {
  const std::int64_t last = graph.first_node + (*text.number_at(graph.node_counter) - 1);
  MergedNodes merged(last);
  const auto node_at = [&](TokenText::Place place) { return merged.survivor(*text.number_at(place)); };
  for (std::size_t edge = first; edge < std::min(first + count, graph.edges); ++edge)
    merged.merge(node_at({graph.first_line + edge, 0}), node_at({graph.first_line + edge, 1}));

  std::vector<TokenText::Place> mentions;
  if (graph.names_nodes_elsewhere) mentions = other_mentions(text, graph);
  std::set<std::pair<std::int64_t, std::int64_t>> joined;
  std::vector<std::size_t> kept;
  for (std::size_t edge = 0; edge < graph.edges; ++edge) {
    const std::size_t line = graph.first_line + edge;
    const std::pair ends = std::minmax({node_at({line, 0}), node_at({line, 1})});
    if (count > 0 && (ends.first == ends.second || !joined.insert(ends).second)) continue;
    kept.push_back(edge);
    mentions.insert(mentions.end(), {{line, 0}, {line, 1}});
  }

  std::map<std::int64_t, std::int64_t> numbers{{merged.survivor(graph.first_node), 0}, {last, 0}};
  for (const TokenText::Place place : mentions) numbers.emplace(node_at(place), 0);
  TokenText smaller = text;
  Words values;
  for (std::int64_t next = graph.first_node; auto& [node, number] : numbers) {
    number = next++;
    if (graph.has_node_values) values.push_back(text.lines[graph.first_line - 1][node - graph.first_node]);
  }
  if (graph.has_node_values) smaller.lines[graph.first_line - 1] = std::move(values);
  for (const TokenText::Place place : mentions)
    smaller.at(place) = std::to_string(numbers.at(node_at(place)));
  smaller.at(graph.node_counter) = std::to_string(numbers.size());
  return with_only(smaller,
                   {.size = graph.edges,
                    .counter = graph.edge_counter,
                    .first_line = graph.first_line,
                    .lines_per_item = 1},
                   kept);
}

}  // namespace judge::tools
