// Practice runs, on the samples or on a student's own input. Nothing of them is stored.
#include <algorithm>

#include "judge/base/archive.hpp"
#include "judge/base/encoding.hpp"
#include "judge/base/temp_dir.hpp"
#include "judge/base/words.hpp"
#include "judge/model/pack/selection.hpp"
#include "judge/model/result/result_json.hpp"
#include "judge/model/result/student_view.hpp"
#include "judge/server/api/router.hpp"
#include "judge/server/log.hpp"
#include "judge/tools/generate/solutions.hpp"

namespace judge::server {
namespace {

constexpr std::size_t kMaxOwnInputBytes = 1 << 20;

model::Pack on_samples(const model::Pack& pack) {
  Words samples;
  for (const model::TestCase& test : pack.tests) {
    if (test.is_sample()) samples.push_back(test.name);
  }
  if (samples.empty()) throw HttpError(409, "no_samples", "This problem has no samples to practise on.");
  return model::select_tests(pack, {}, samples);
}

// The pack's solution is not asked for the answer, or students could have it solve any input for them.
model::Pack on_own_input(const model::Pack& pack, Files& files, const std::string& name,
                         const fs::path& scratch) {
  const auto input = files.extract(name);
  if (!input) throw base::UserError("The archive lacks the file that \"input\" names.");
  if (input.mapped().size() > kMaxOwnInputBytes)
    throw base::UserError("Your input is over the limit of " + base::format_bytes(kMaxOwnInputBytes) + ".");
  const fs::path file = scratch / "own";
  base::write_file(file, base::clean_text(input.mapped()));
  try {
    model::require_inputs(pack, "A run on your own input");
    model::TestCase test = model::own_case(pack, file);
    test.unchecked = tools::has_printed_answers(pack);
    return model::with_cases(pack, {test});
  } catch (const base::UserError& error) {
    throw base::UserError(base::replace_all(error.what(), file.string(), "your input"));
  }
}

Response post_practice(const Call& call) {
  const auto whole = call.pack();
  const std::string input = call.parameter("input");
  const std::string filename =
      base::safe_entry_name(base::decode(call.required("filename")).text, "filename");
  const UploadLimiter::Permit turn = call.daemon.practice.admit(call.user.name);
  std::string upload = call.request.read_body(kMaxUploadBytes);
  const UploadLimiter::Permit place = call.daemon.practice.wait_for_place();

  const base::TempDir scratch;
  Files files = input.empty()
                    ? Files{{filename, std::move(upload)}}
                    : base::read_archive(upload, filename, {kMaxUploadBytes, model::kMaxSubmissionFiles});
  const model::Pack pack =
      input.empty() ? on_samples(*whole) : on_own_input(*whole, files, input, scratch.path());
  model::Result result =
      call.daemon.engine.judge(pack, model::make_submission(std::move(files), filename),
                               {.language = call.parameter("language"), .run_all = true, .parallel = 1});
  for (model::TestResult& test : result.tests) test.cached = false;
  if (result.verdict == model::Verdict::JE) {
    log_error("practice_failed", {{"problem", pack.name}, {"error", result.message}});
    if (!input.empty())
      result.notes.emplace_back(
          "The problem's own programs may have failed on your input. See that it has the form of a test.");
  }
  return json_response(model::to_json(model::for_student(result)));
}

}  // namespace

Routes practice_routes() {
  return {{"POST", "/api/v1/problems/{name}/practice", Access::people, post_practice}};
}

}  // namespace judge::server
