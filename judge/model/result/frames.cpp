#include "judge/model/result/frames.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "judge/base/encoding.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/json.hpp"
#include "judge/base/unicode.hpp"
#include "judge/base/words.hpp"
#include "judge/model/error.hpp"

namespace judge::model {
namespace {

constexpr std::size_t kMostGridSide = 100;
constexpr std::size_t kMostCellBytes = 32;
constexpr std::size_t kMostCounters = 12;
constexpr std::size_t kShownCaption = 500;
constexpr std::size_t kDrawingColumns = 110;
constexpr std::size_t kDrawingRows = 50;

// report.css has a rule for each.
const Words kColors{"red", "orange", "yellow", "green", "blue", "purple", "gray", "black"};

using Grid = std::vector<Words>;

Words characters_of(std::string_view text) {
  Words characters;
  for (; !text.empty(); text.remove_prefix(characters.back().size()))
    characters.emplace_back(text.substr(0, base::first_character(text).length));
  return characters;
}

std::optional<std::string> shown_value(const json::value& value) {
  if (value.is_string()) return std::string(value.get_string());
  return value.is_number() ? std::optional(base::to_json_text(value)) : std::nullopt;
}

Grid grid_in(const base::Fields& frame) {
  const auto refuse = [&] {
    frame.fail("grid",
               R"(must be a list of rows, each a string with a character a cell, as in ["#.", ".@"], )"
               "or a list of short strings and numbers");
  };
  const json::array* rows = frame.find("grid")->if_array();
  if (rows == nullptr) refuse();
  Grid grid;
  for (const json::value& row : *rows) {
    if (!row.is_string() && !row.is_array()) refuse();
    Words& cells = grid.emplace_back(row.is_string() ? characters_of(row.get_string()) : Words());
    for (std::size_t i = 0; row.is_array() && i < row.get_array().size(); ++i) {
      const std::optional<std::string> cell = shown_value(row.get_array()[i]);
      if (!cell || cell->size() > kMostCellBytes) refuse();
      cells.push_back(*cell);
    }
    if (std::max(cells.size(), grid.size()) > kMostGridSide)
      frame.fail("grid", fmt::format("has more than {} rows or columns; draw a part of it", kMostGridSide));
  }
  return grid;
}

bool is_count(const json::value& value) {
  const double number = value.is_number() ? value.to_number<double>() : -1;
  return number >= 0 && number < 1e15 && number == std::floor(number);
}

void check_marks(const base::Fields& frame) {
  const auto is_place = [](const json::value& mark) {
    return mark.is_array() && mark.get_array().size() == 2 && std::ranges::all_of(mark.get_array(), is_count);
  };
  const json::value* marks = frame.find("marks");
  if (marks != nullptr && (!marks->is_array() || !std::ranges::all_of(marks->get_array(), is_place)))
    frame.fail("marks", "must be a list of places, each [ROW, COLUMN] counted from 0, as in [[0, 2]]");
}

void check_labels(const base::Fields& frame) {
  for (const auto& [cell, color] : frame.text_map("colors")) {
    if (std::ranges::count(kColors, color) == 0) {
      frame.fail("colors", fmt::format("has {}.{} The colors are: {}", base::quote(color),
                                       base::suggestion(color, kColors), base::join(kColors, ", ")));
    }
  }
  const base::Fields counters = frame.object("counters");
  const auto is_shown = [&](const std::string& name) {
    return counters.find(name) != nullptr && shown_value(*counters.find(name));
  };
  if (counters.keys().size() > kMostCounters || !std::ranges::all_of(counters.keys(), is_shown))
    frame.fail("counters", fmt::format("must give up to {} names a number or a string each", kMostCounters));
}

std::string drawing_of(const Grid& grid) {
  std::size_t width = 1;
  for (const Words& row : grid) {
    for (const std::string& cell : row) width = std::max(width, characters_of(cell).size());
  }
  std::string text;
  for (const Words& row : grid) {
    if (grid.size() > kDrawingRows || row.size() * (width + 1) > kDrawingColumns) return {};
    for (const std::string& cell : row)
      text += std::string(width + (&cell == row.data() ? 0 : 1) - characters_of(cell).size(), ' ') + cell;
    text += '\n';
  }
  return text;
}

class FrameReader {
 public:
  explicit FrameReader(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  void read(std::string_view line, const std::string& place) {
    json::value value = parsed(line, place);
    const base::Fields frame(value, place);
    frame.allow_only({"heard", "grid", "colors", "marks", "caption", "counters"});
    const json::value* heard = frame.find("heard");
    if (heard == nullptr || !is_count(*heard) || heard->to_number<double>() < heard_)
      frame.fail("heard", "must be the number of lines that the oracle has read so far, which never falls");
    heard_ = heard->to_number<double>();
    if (frame.find("grid") != nullptr) grid_ = grid_in(frame);
    check_marks(frame);
    check_labels(frame);
    // A caption may quote the submission, so a long one is no fault of the pack's.
    if (const std::string caption = frame.text("caption"); caption.size() > kShownCaption)
      value.as_object()["caption"] = caption.substr(0, kShownCaption) + "...";
    keep(std::move(value.as_object()), line.size());
  }

  Frames finish() {
    if (kept_.empty()) return {};
    json::array frames;
    for (auto& [frame, bytes] : kept_) frames.emplace_back(std::move(frame));
    return {base::to_json_text({{"kind", "frames"}, {"omitted", omitted_}, {"frames", std::move(frames)}}),
            drawing_of(grid_)};
  }

 private:
  static json::value parsed(std::string_view line, const std::string& place) {
    const auto refusal = [&] {
      return PackError(
          fmt::format(R"({}: {} is no frame. Write one JSON object a line, as in {{"heard": 0}})", place,
                      base::quote(line, 60)));
    };
    if (!base::trim(line).starts_with('{')) throw refusal();
    try {
      return base::parse_json(line, place);
    } catch (const base::UserError&) {
      throw refusal();  // the parser would call this line 1
    }
  }

  // A frame that is dropped passes on what the next one takes over from it.
  void keep(json::object frame, std::size_t bytes) {
    kept_.emplace_back(std::move(frame), bytes);
    for (bytes_ += bytes; bytes_ > most_bytes_ && kept_.size() > 1; ++omitted_) {
      for (const char* key : {"grid", "colors"}) {
        json::value& next = kept_[1].first[key];
        if (next.is_null()) next = std::move(kept_[0].first[key]);
      }
      bytes_ -= kept_.front().second;
      kept_.pop_front();
    }
  }

  std::size_t most_bytes_;
  std::deque<std::pair<json::object, std::size_t>> kept_;
  std::size_t bytes_ = 0;
  std::size_t omitted_ = 0;
  double heard_ = 0;
  Grid grid_;
};

}  // namespace

Frames read_frames(std::string_view text, std::size_t most_bytes) {
  FrameReader reader(most_bytes);
  const std::string clean = base::clean_text(text);
  std::size_t number = 0;
  try {
    for (const std::string_view line : base::split(clean, '\n')) {
      ++number;
      if (!base::trim(line).empty()) reader.read(line, fmt::format("{}:{}", kFramesFile, number));
    }
  } catch (const base::UserError& error) {
    throw PackError(error.what());
  }
  return reader.finish();
}

}  // namespace judge::model
