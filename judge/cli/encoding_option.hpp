// The option of every command that reads a class's files.
#pragma once

#include "judge/cli/command.hpp"

namespace judge::cli {

// The name goes to base::NamedEncoding, which checks it.
inline Option encoding_option(std::string& name) {
  return {"--encoding", "NAME",
          "The encoding of tables and of names in archives that are not UTF-8, such as GBK", &name};
}

}  // namespace judge::cli
