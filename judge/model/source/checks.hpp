// The kinds of source rule. Each reads its own keys of a rule, throwing UserError, and returns its check.
// rules.cpp decides whether a hit becomes a violation or a flag.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "judge/model/source/rules.hpp"

namespace judge::model {

struct Hit {
  std::string file;
  int line = 0;
  std::string what;    // a sentence
  bool doubt = false;  // the code may be innocent, so this is never more than a flag
};

using Check = std::function<std::vector<Hit>(const SourceSet&)>;

Check required_files_check(const base::Fields& fields);
Check forbidden_names_check(const base::Fields& fields);
Check forbidden_imports_check(const base::Fields& fields);
Check size_check(const base::Fields& fields);

Check prolog_calls_check(const base::Fields& fields);
Check prolog_spelled_out_check(const base::Fields& fields);
Check prolog_fact_table_check(const base::Fields& fields);
Check prolog_fixed_length_check(const base::Fields& fields);
Check prolog_size_check(const base::Fields& fields);

// These read a rule's own keys: a list that is not empty, and a whole number that is not negative.
std::vector<std::string> required_texts(const base::Fields& fields, std::string_view key);
std::size_t required_count(const base::Fields& fields, std::string_view key);

// The same, but absence means no limit.
std::size_t optional_limit(const base::Fields& fields, std::string_view key);

}  // namespace judge::model
