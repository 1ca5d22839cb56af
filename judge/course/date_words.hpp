// The words of a written date, in the languages in which course sites write one.
#pragma once

#include <optional>

#include "judge/base/aliases.hpp"

namespace judge::course {

// The month that these words name, from 1, or 0 if they name none. They are in lower case, and may be cut to
// three letters. None unless one language knows them all, as months, weekdays or words such as "at". A word
// without any ASCII letter, such as 年, may be unknown.
std::optional<int> month_named_by(const Words& words);

}  // namespace judge::course
