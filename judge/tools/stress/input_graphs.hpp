// Guesses at the graphs and trees in an input, so that they can lose nodes. Only the input validators know
// whether a guess is right.
#pragma once

#include "judge/tools/stress/input_lists.hpp"

namespace judge::tools {

// A line an edge, which starts with the numbers of its two nodes.
struct InputGraph {
  TokenText::Place node_counter;
  std::optional<TokenText::Place> edge_counter;  // a tree has none
  std::size_t first_line = 0;
  std::size_t edges = 0;
  std::int64_t first_node = 1;         // or 0
  bool has_node_values = false;        // the line before the edges has a token for each node
  bool names_nodes_elsewhere = false;  // as in queries, which follow the edges or stand beside the counters
};

// The likeliest come first.
std::vector<InputGraph> graphs_in(const TokenText& text);

// The text with both ends of `count` edges, from `first` on, made one node. Loops and repeated edges go. So
// do nodes that nothing names, but for the first and the last, and the others are numbered anew.
std::string with_contracted_edges(const TokenText& text, const InputGraph& graph, std::size_t first,
                                  std::size_t count);

}  // namespace judge::tools
