#include "judge/model/result/result_json.hpp"

#include "judge/base/words.hpp"

namespace judge::model {
namespace {

void put_if_any(json::object& object, std::string_view key, const std::string& text) {
  if (!text.empty()) object[key] = text;
}

void put_if_any(json::object& object, std::string_view key, const Words& texts) {
  if (!texts.empty()) object[key] = json::array(texts.begin(), texts.end());
}

json::value number_or_null(std::optional<double> number) {
  return number ? json::value(*number) : json::value();
}

template <class Items, class Convert>
json::array array_of(const Items& items, Convert convert) {
  json::array array;
  for (const auto& item : items) array.emplace_back(convert(item));
  return array;
}

json::array flags_to_json(const std::vector<Flag>& flags) {
  return array_of(flags, [](const Flag& flag) { return to_json(flag); });
}

json::object group_to_json(const GroupResult& group) {
  return {{"name", group.name},
          {"path", group.path},
          {"verdict", verdict_code(group.verdict)},
          {"score", group.score},
          {"max_score", number_or_null(group.max_score)},
          {"passed", group.passed},
          {"total", group.total},
          {"ran", group.ran}};
}

Verdict verdict_in(const base::Fields& fields) {
  const auto verdict = parse_verdict(fields.text("verdict"));
  if (!verdict) fields.fail("verdict", "is not a verdict");
  return *verdict;
}

std::size_t count_in(const base::Fields& fields, std::string_view key) {
  const double count = fields.number(key).value_or(0);
  if (count < 0 || count > 1e15) fields.fail(key, "is not a count");
  return static_cast<std::size_t>(count);
}

std::vector<Flag> flags_in(const base::Fields& fields) {
  std::vector<Flag> flags;
  for (const base::Fields& flag : fields.objects("flags")) {
    flags.push_back({flag.text("rule"), flag.text("message"), flag.text("file"),
                     static_cast<int>(count_in(flag, "line")), flag.text("test")});
  }
  return flags;
}

// The fields that staff and students have alike.
template <class Test>
json::object test_to_json(const Test& test, bool secret) {
  json::object object{{"name", test.name},
                      {"verdict", verdict_code(test.verdict)},
                      {"reason", test.reason.word()},
                      {"message", test.message},
                      {"cpu_ms", test.cpu_ms},
                      {"wall_ms", test.wall_ms},
                      {"memory_kib", test.memory_kib},
                      {"secret", secret}};
  put_if_any(object, "hint", test.hint);
  if (test.marks != 1) object["marks"] = test.marks;
  if (test.score) object["score"] = *test.score;
  if (!test.dialogue.empty()) {
    object["dialogue"] =
        array_of(base::split(test.dialogue, '\n'), [](auto line) { return json::string(line); });
  }
  if (test.dialogue_omitted > 0) object["dialogue_omitted"] = test.dialogue_omitted;
  if (!test.scene.empty()) object["scene"] = base::parse_json(test.scene, "the oracle's scene");
  put_if_any(object, "drawing", test.drawing);
  put_if_any(object, "input", test.input);
  put_if_any(object, "output", test.output);
  put_if_any(object, "team_images", test.team_images);
  put_if_any(object, "stderr", test.stderr_text);
  if (const auto& at = test.difference) {
    object["difference"] = {{"line", at->line}, {"expected", at->expected}, {"got", at->got}};
  }
  if (test.cached) object["cached"] = true;
  return object;
}

template <class AnyResult>
json::object result_to_json(const AnyResult& result, const std::vector<Flag>& flags) {
  json::object object{{"schema", 1},
                      {"problem", result.problem},
                      {"language", result.language},
                      {"verdict", verdict_code(result.verdict)},
                      {"reason", result.reason.word()},
                      {"message", result.message},
                      {"score", number_or_null(result.score)},
                      {"max_score", number_or_null(result.max_score)},
                      {"sandbox", result.sandbox},
                      {"time_limit_ms", result.time_limit_ms},
                      {"memory_limit_kib", result.memory_limit_kib}};
  put_if_any(object, "failed_test", result.failed_test);
  put_if_any(object, "weakest_test", result.weakest_test);
  put_if_any(object, "hint", result.hint);
  put_if_any(object, "compiler_output", result.compiler_output);
  object["notes"] = array_of(result.notes, [](const auto& note) { return json::string(note); });
  object["flags"] = flags_to_json(flags);
  object["groups"] = array_of(result.groups, group_to_json);
  object["tests"] = array_of(result.tests, [](const auto& test) { return to_json(test); });
  return object;
}

}  // namespace

json::object to_json(const Flag& flag) {
  json::object object{{"rule", flag.rule}, {"message", flag.message}};
  put_if_any(object, "file", flag.file);
  if (flag.line > 0) object["line"] = flag.line;
  put_if_any(object, "test", flag.test);
  return object;
}

json::object to_json(const TestResult& test) {
  json::object object = test_to_json(test, test.secret);
  put_if_any(object, "judge_message", test.judge_message);
  put_if_any(object, "judge_images", test.judge_images);
  if (!test.flags.empty()) object["flags"] = flags_to_json(test.flags);
  return object;
}

// A secret test has the same keys as any other, but only its name, verdict, reason and hint are filled in.
json::object to_json(const StudentTest& test) {
  const auto* secret = std::get_if<SecretTest>(&test);
  if (secret == nullptr) return test_to_json(std::get<PublicTest>(test), false);
  return test_to_json(PublicTest{secret->name, secret->verdict, secret->reason, secret->hint}, true);
}

json::object to_json(const Result& result) {
  json::object object = result_to_json(result, result.flags);
  if (result.debug) object["debug"] = true;
  return object;
}

json::object to_json(const StudentResult& result) { return result_to_json(result, {}); }

TestResult test_from_json(const base::Fields& fields) {
  TestResult test{.name = fields.required_text("name"),
                  .verdict = verdict_in(fields),
                  .reason = Reason::from_word(fields.text("reason")),
                  .message = fields.text("message"),
                  .cpu_ms = fields.number("cpu_ms").value_or(0),
                  .wall_ms = fields.number("wall_ms").value_or(0),
                  .memory_kib = count_in(fields, "memory_kib"),
                  .marks = fields.number("marks").value_or(1),
                  .score = fields.number("score"),
                  .secret = fields.boolean("secret"),
                  .hint = fields.text("hint"),
                  .dialogue_omitted = count_in(fields, "dialogue_omitted"),
                  .drawing = fields.text("drawing"),
                  .input = fields.text("input"),
                  .output = fields.text("output"),
                  .team_images = fields.texts("team_images"),
                  .judge_images = fields.texts("judge_images"),
                  .stderr_text = fields.text("stderr"),
                  .judge_message = fields.text("judge_message"),
                  .flags = flags_in(fields),
                  .cached = fields.boolean("cached")};
  for (const std::string& line : fields.texts("dialogue")) test.dialogue.append(line).append("\n");
  if (const json::value* scene = fields.find("scene")) test.scene = base::to_json_text(*scene);
  if (fields.find("difference") != nullptr) {
    const base::Fields at = fields.object("difference");
    test.difference = {count_in(at, "line"), at.text("expected"), at.text("got")};
  }
  return test;
}

Result result_from_json(const base::Fields& fields) {
  Result result{.problem = fields.text("problem"),
                .language = fields.text("language"),
                .verdict = verdict_in(fields),
                .reason = Reason::from_word(fields.text("reason")),
                .message = fields.text("message"),
                .failed_test = fields.text("failed_test"),
                .weakest_test = fields.text("weakest_test"),
                .hint = fields.text("hint"),
                .score = fields.number("score"),
                .max_score = fields.number("max_score"),
                .flags = flags_in(fields),
                .sandbox = fields.text("sandbox"),
                .compiler_output = fields.text("compiler_output"),
                .notes = fields.texts("notes"),
                .time_limit_ms = fields.number("time_limit_ms").value_or(0),
                .memory_limit_kib = count_in(fields, "memory_limit_kib")};
  for (const base::Fields& group : fields.objects("groups")) {
    result.groups.push_back({group.text("name"), group.text("path"), verdict_in(group),
                             group.number("score").value_or(0), group.number("max_score"),
                             count_in(group, "passed"), count_in(group, "total"), count_in(group, "ran")});
  }
  for (const base::Fields& test : fields.objects("tests")) result.tests.push_back(test_from_json(test));
  return result;
}

}  // namespace judge::model
