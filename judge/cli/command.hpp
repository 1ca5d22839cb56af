// A program's commands as plain data. Only command.cpp includes CLI11, which is slow to compile.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace judge::cli {

struct Option {
  std::string names;        // "-j,--jobs", or "PATH" for a positional argument
  std::string placeholder;  // "FILE"; empty for a flag or a positional argument
  std::string help;
  // Where the value goes. It must live as long as Command::action, which usually owns it.
  std::variant<bool*, int*, std::uint64_t*, double*, std::string*, std::vector<std::string>*> target;
  bool required = false;
  std::vector<std::string> choices;
  bool takes_others = false;  // the choices are only suggestions
};

struct Command {
  std::string name;
  std::string summary;
  std::string footer;  // examples, below the options in --help
  std::vector<Option> options;
  std::function<int()> action;  // returns the exit status; run_command_line reports what it throws
  std::vector<Command> subcommands;
};

// Runs the command that the arguments name. Prints any error, and returns the exit status for it.
int run_command_line(const Command& program, int argc, char** argv);

}  // namespace judge::cli
