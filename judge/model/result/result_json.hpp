// A result as the JSON that docs/verdicts.md describes, and back. Empty fields are left out, except for
// the documented core fields.
#pragma once

#include "judge/base/json.hpp"
#include "judge/model/result/result.hpp"
#include "judge/model/result/student_view.hpp"

namespace judge::model {

json::object to_json(const Flag& flag);
json::object to_json(const TestResult& test);
json::object to_json(const StudentTest& test);
json::object to_json(const Result& result);
json::object to_json(const StudentResult& result);

// These throw UserError.
TestResult test_from_json(const base::Fields& fields);
Result result_from_json(const base::Fields& fields);

}  // namespace judge::model
