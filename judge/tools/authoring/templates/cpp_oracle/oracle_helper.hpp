// What every oracle needs. Keep this file beside the oracle, and change it as you like.
//
// The judge runs an oracle as: ORACLE TEST.in TEST.ans FEEDBACK_DIR/ [the group's output_validator_args]
// Its stdin is what the submission prints, and its stdout is what the submission reads.
#pragma once

#include <algorithm>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

// One picture of the replay.
struct Frame {
  std::vector<std::string> grid;  // its rows, with a character a cell
  std::string caption;
  std::vector<std::pair<int, int>> marks;     // (row, column), counted from 0
  std::map<std::string, std::string> colors;  // for a cell's text, in this frame and the later ones
  std::map<std::string, long long> counters;
};

class Oracle {
 public:
  Oracle(int argc, char** argv)
      : test(argv[1]),
        arguments_(argv + 4, argv + argc),
        feedback_(std::string(argv[3]) + "/"),
        frames_(feedback_ + "frames.jsonl") {
    std::signal(SIGPIPE, SIG_IGN);  // what a submission sent before it went is still to be judged
  }

  bool has_argument(const std::string& word) const {
    return std::count(arguments_.begin(), arguments_.end(), word) > 0;
  }

  // Sends the submission one line, with a space between the words.
  template <class First, class... Rest>
  void say(const First& first, const Rest&... rest) {
    std::cout << first;
    ((std::cout << ' ' << rest), ...);
    std::cout << '\n' << std::flush;
  }

  // The submission's next line that is not blank, without the spaces around it.
  std::string hear(const std::string& expected = "a line") {
    const char* spaces = " \t\r\n\v\f";
    for (std::string line; !(line = next_line()).empty();) {
      ++heard_;
      if (line.size() > kMostLineBytes)
        reject("protocol", "Expected " + expected + ", but got far too long a line.");
      const std::size_t first = line.find_first_not_of(spaces);
      if (first != std::string::npos) return line.substr(first, line.find_last_not_of(spaces) - first + 1);
    }
    reject("early_exit", "Expected " + expected + ", but the output ended.");
  }

  // The next line, which must hold this many whole numbers.
  std::vector<long long> hear_numbers(std::size_t count, const std::string& expected) {
    const std::string line = hear(expected);
    std::istringstream words(line);
    std::vector<long long> numbers;
    bool sound = true;
    for (std::string word; words >> word;) {
      const auto [end, error] =
          std::from_chars(word.data(), word.data() + word.size(), numbers.emplace_back());
      sound = sound && error == std::errc() && end == word.data() + word.size();
    }
    if (sound && numbers.size() == count) return numbers;
    reject("protocol", "Expected " + expected + ", but got " + quoted(line.substr(0, 80)) +
                           ". Print anything else to stderr.");
  }

  // Adds a frame to the replay, at this point of the dialogue.
  void draw(const Frame& frame) {
    const auto place = [](auto mark) {
      return "[" + std::to_string(mark.first) + "," + std::to_string(mark.second) + "]";
    };
    const auto color = [](const auto& entry) { return quoted(entry.first) + ":" + quoted(entry.second); };
    const auto counter = [](const auto& entry) {
      return quoted(entry.first) + ":" + std::to_string(entry.second);
    };
    const std::string line =
        "{\"heard\":" + std::to_string(heard_) + ",\"grid\":[" + joined(frame.grid, quoted) +
        "],\"caption\":" + quoted(frame.caption) + ",\"marks\":[" + joined(frame.marks, place) +
        "],\"colors\":" + (frame.colors.empty() ? "null" : "{" + joined(frame.colors, color) + "}") +
        ",\"counters\":{" + joined(frame.counters, counter) + "}}\n";
    frame_bytes_ += line.size();
    if (frame_bytes_ > kMostFrameBytes) {
      last_frame_ = line;
    } else {
      frames_ << line << std::flush;
    }
  }

  // Marks below 1 are allowed only in a group whose score_aggregation is not pass-fail.
  [[noreturn]] void accept(double marks = 1, const std::string& hint = "") {
    if (marks < 1) write("score_multiplier.txt", std::to_string(marks));
    end(42, hint);
  }

  // `reason` is one word, such as hit_wall. Of a secret test, a student sees it and the hint, but no message.
  [[noreturn]] void reject(const std::string& reason, const std::string& message,
                           const std::string& hint = "") {
    write("reason.txt", reason);
    write("teammessage.txt", message);
    end(43, hint);
  }

  std::ifstream test;  // the test's .in file

 private:
  static constexpr std::size_t kMostLineBytes = 1 << 20;
  static constexpr std::size_t kMostFrameBytes = 4 << 20;
  static constexpr std::size_t kMostHintBytes = 4000;

  // With its newline, so it is empty only at the end.
  static std::string next_line() {
    std::string line;
    for (int letter = 0; letter != '\n' && line.size() <= kMostLineBytes && (letter = std::getchar()) != EOF;)
      line += static_cast<char>(letter);
    return line;
  }

  // As a JSON string.
  static std::string quoted(const std::string& text) {
    std::string out = "\"";
    for (const unsigned char letter : text) {
      if (letter < ' ') {
        out += std::string("\\u00") + "01"[letter / 16] + "0123456789abcdef"[letter % 16];
        continue;
      }
      if (letter == '"' || letter == '\\') out += '\\';
      out += static_cast<char>(letter);
    }
    return out + "\"";
  }

  template <class Items, class Write>
  static std::string joined(const Items& items, Write text_of) {
    std::string out;
    for (const auto& item : items) out += (out.empty() ? "" : ",") + text_of(item);
    return out;
  }

  void write(const std::string& name, const std::string& text) const {
    if (!text.empty()) std::ofstream(feedback_ + name) << text << '\n';
  }

  [[noreturn]] void end(int status, const std::string& hint) {
    frames_ << last_frame_ << std::flush;
    write("hint.txt", hint.substr(0, kMostHintBytes));
    std::exit(status);  // NOLINT(concurrency-mt-unsafe): an oracle has one thread
  }

  std::vector<std::string> arguments_;
  std::string feedback_;
  std::ofstream frames_;
  std::size_t frame_bytes_ = 0;
  std::string last_frame_;  // if there was no room for it
  long long heard_ = 0;
};

// Counts something that the submission may do only so often, such as "moves".
class Budget {
 public:
  Budget(Oracle& oracle, long long most, std::string what, std::string hint = "")
      : oracle_(oracle), most_(most), what_(std::move(what)), hint_(std::move(hint)) {}

  void spend(long long amount = 1) {
    used_ += amount;
    if (used_ > most_)
      oracle_.reject("over_budget",
                     "The program needed more than " + std::to_string(most_) + " " + what_ + ".", hint_);
  }

  long long used() const { return used_; }

 private:
  Oracle& oracle_;
  long long most_;
  std::string what_;
  std::string hint_;
  long long used_ = 0;
};
