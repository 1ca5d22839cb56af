// A pack's source rules: what a submission must hold and must not, judged on its tokens.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "judge/base/json.hpp"
#include "judge/model/result/result.hpp"
#include "judge/model/source/lexer.hpp"

namespace judge::model {

// The student's own files, without any driver.
struct SourceSet {
  const Files& files;                 // all of them; sources are UTF-8 with LF line ends
  std::vector<std::string> sources;   // those in the submission's language
  std::vector<std::string> language;  // every name of that language: "pypy", "python", "python3"
  Syntax syntax = Syntax::plain;
};

struct Finding {
  Flag flag;
  bool violation = false;  // RV, rather than only a flag
};

using SourceRule = std::function<std::vector<Finding>(const SourceSet&)>;

// One entry of "rules" in a pack's judge.json. Throws UserError.
SourceRule parse_source_rule(const base::Fields& fields);

// Whether students may read that entry. A kind of rule that describes the solutions is not for them.
bool is_rule_for_students(const base::Fields& fields);

}  // namespace judge::model
