#include "oracles/mouse/read.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "oracles/mouse/forms.hpp"
#include "oracles/oracle.hpp"
#include "oracles/protocol.hpp"

namespace oracles::mouse {
namespace {

// Without a BOM, and with a plain space for each no-break space, which a maze copied from a web page has.
std::string with_plain_spaces(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::string plain;
  for (auto at = text.find("\xC2\xA0"); at != std::string_view::npos; at = text.find("\xC2\xA0")) {
    plain.append(text.substr(0, at)).push_back(' ');
    text.remove_prefix(at + 2);
  }
  return plain.append(text);
}

std::vector<Line> lines_with_text(std::string_view text) {
  std::vector<Line> lines;
  int space_lines = 0;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view raw = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(raw.size() + 1, text.size()));
    const std::size_t last = raw.find_last_not_of(" \t\r\f");
    if (last == std::string_view::npos) {
      space_lines += raw.starts_with(' ') ? 1 : 0;
    } else {
      lines.push_back({raw.substr(0, last + 1), number, std::exchange(space_lines, 0)});
    }
  }
  return lines;
}

// A line `KEY: VALUE` for something that the drawing cannot show, such as adaptive cheese or the bounds.
struct Setting {
  Line line;
  std::string_view value;
  std::size_t column() const { return line.text.size() - value.size(); }
};

// Finds the line that sets `key`, and removes it from `lines`. A line whose value fails `is_meant` is left as
// a title, such as "Cheese: week 3".
std::optional<Setting> take_setting(std::vector<Line>& lines, std::string_view key,
                                    bool (*is_meant)(std::string_view)) {
  std::optional<Setting> found;
  std::erase_if(lines, [&](const Line& line) {
    const std::size_t colon = line.text.find(':');
    if (colon == std::string_view::npos || !same_word(trim(line.text.substr(0, colon)), key)) return false;
    const std::string_view value = trim(line.text.substr(colon + 1));
    if (value.empty() || !is_meant(value)) return false;
    if (found) line.fail(line.indent(), cat("`", key, "` was already set on line ", found->line.number));
    found = Setting{line, value};
    return true;
  });
  return found;
}

// Fails on a line that looks like a misspelt setting. Taken for a title, it would silently weaken the test.
void refuse_misspelt_setting(const Line& line) {
  const std::size_t end = line.text.find_first_of(" \t:=", line.indent());
  const std::size_t start = line.text.find_first_not_of(" \t:=", end);
  if (start == std::string_view::npos) return;
  const std::string_view key = trim(line.text.substr(0, end));
  const std::string_view value = line.text.substr(start);
  if (same_word(key.substr(0, 2), "ch") && same_word(value, "adaptive"))
    line.fail(line.indent(), "expected `cheese: adaptive`");
  if (same_word(key.substr(0, 5), "bound") && read_size(value))
    line.fail(line.indent(), "expected `bounds: ROWS COLS`");
}

void set_cheese(Maze& maze, const Setting& setting) {
  if (!same_word(setting.value, "adaptive")) {
    setting.line.fail(setting.column(), cat("expected `cheese: adaptive`, but found ", quote(setting.value),
                                            "; mark any other cheese in the maze itself"));
  }
  maze.remove_cheese();
  maze.adaptive = true;
}

void set_bounds(Maze& maze, const Setting& setting) {
  const std::optional<Size> bounds = read_size(setting.value);
  if (!bounds) {
    setting.line.fail(setting.column(), cat("expected `bounds: ROWS COLS`, each from 1 to ", longest_side));
  }
  if (bounds->rows < maze.rows() || bounds->cols < maze.cols()) {
    setting.line.fail(setting.column(),
                      cat("the bounds are smaller than the maze, which is ", maze.rows(), "x", maze.cols()));
  }
  maze.bounds = *bounds;
}

// Whatever stands above the maze is its title. The block form is tried last, because a title may look like a
// row of blocks.
Maze read_any_form(Lines lines) {
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (begins_game_map(lines.subspan(i))) return read_game_map(lines.subspan(i));
    if (begins_posts(lines[i])) return read_posts(lines.subspan(i));
  }
  const auto first = std::ranges::find_if(lines, begins_blocks);
  if (first != lines.end()) return read_blocks({first, lines.end()});
  throw InputError(
      "there is no maze here: expected walls drawn as +---+ or o---o, a grid of #, or a MovingAI map",
      lines.empty() ? 1 : lines.front().number, 1);
}

}  // namespace

std::optional<Size> read_size(std::string_view text) {
  const std::size_t gap = text.find_first_of(" \txX,");
  const std::size_t second = text.find_first_not_of(" \txX,", gap);
  if (second == std::string_view::npos) return std::nullopt;
  const std::optional<int> rows = read_side(text.substr(0, gap));
  const std::optional<int> cols = read_side(text.substr(second));
  return rows && cols ? std::optional(Size{*rows, *cols}) : std::nullopt;
}

Maze read_maze(std::string_view text) {
  const std::string plain = with_plain_spaces(text);
  std::vector<Line> lines = lines_with_text(plain);
  const auto cheese =
      take_setting(lines, "cheese", [](std::string_view value) { return split_words(value).size() == 1; });
  const auto bounds = take_setting(lines, "bounds", [](std::string_view value) {
    return value.find_first_of("-0123456789") == 0 || split_words(value).size() == 1;
  });
  std::ranges::for_each(lines, refuse_misspelt_setting);
  Maze maze = read_any_form(lines);
  if (cheese) set_cheese(maze, *cheese);
  if (bounds) set_bounds(maze, *bounds);
  return maze;
}

}  // namespace oracles::mouse
