// The log: one JSON object a line, on stderr. No token and no student's code is ever written to it.
#pragma once

#include <string_view>

#include "judge/base/json.hpp"

namespace judge::server {

void log_info(std::string_view event, const json::object& fields = {});
void log_error(std::string_view event, const json::object& fields);

}  // namespace judge::server
