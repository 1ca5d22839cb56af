// Short names for standard types, which all of judge/ uses without a prefix.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace boost::json {}

namespace judge {

namespace fs = std::filesystem;
namespace json = boost::json;

using Words = std::vector<std::string>;
using Seconds = std::chrono::duration<double>;

// Contents by relative path, with '/' between folders.
using Files = std::map<std::string, std::string>;

}  // namespace judge
