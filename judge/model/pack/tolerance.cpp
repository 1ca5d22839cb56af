#include "judge/model/pack/tolerance.hpp"

#include <algorithm>

#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/model/error.hpp"

namespace judge::model {

Tolerance parse_tolerance(const Words& flags, bool strict) {
  const Words known{"case_sensitive", "space_change_sensitive", "float_tolerance", "float_absolute_tolerance",
                    "float_relative_tolerance"};
  Tolerance tolerance{.decimal_only = strict};
  for (auto next = flags.begin(); next != flags.end();) {
    const std::string& flag = *next++;
    if (std::ranges::count(known, flag) == 0) {
      throw PackError("holds " + base::quote(flag) + ", which the default validator does not know." +
                      base::suggestion(flag, known) + " Its flags are: " + base::join(known, ", "));
    }
    tolerance.case_sensitive |= flag == "case_sensitive";
    tolerance.space_sensitive |= flag == "space_change_sensitive";
    if (!flag.starts_with("float")) continue;
    const auto value = next != flags.end() ? base::parse_number(*next++) : std::nullopt;
    if (!value || *value < 0) throw PackError("needs a number after " + flag + ", such as 1e-6");
    for (auto [target, other] : {std::pair(&tolerance.absolute, "float_relative_tolerance"),
                                 std::pair(&tolerance.relative, "float_absolute_tolerance")}) {
      if (flag == other) continue;
      if (strict && *target) throw PackError("sets a tolerance twice; remove " + flag);
      *target = value;
    }
  }
  return tolerance;
}

}  // namespace judge::model
