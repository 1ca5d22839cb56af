#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "judge/base/words.hpp"
#include "judge/model/error.hpp"
#include "judge/model/pack/readers.hpp"
#include "judge/model/pack/test_settings.hpp"

namespace judge::model {
namespace {

// What a folder passes down to the groups and tests in it.
struct Inherited {
  TestCase test;
  LegacyGrading legacy;
};

bool is_test_input(const fs::path& entry) { return entry.extension() == ".in" && !fs::is_directory(entry); }

// A folder of tests is a member even if it is empty, so that it can be reported.
bool is_test_or_folder(const fs::path& entry) {
  return fs::is_directory(entry) ? entry.extension() != ".files" : is_test_input(entry);
}

// "secret/a" for "./secret/a/".
std::string group_path(const std::string& written) {
  return (fs::path(written) / "").lexically_normal().parent_path();
}

[[noreturn]] void fail_for_missing_answer(const TestCase& test) {
  const fs::path answer = fs::path(test.input).replace_extension(".ans");
  const bool has_output = test.name.starts_with("valid_output/") || test.name.starts_with("invalid_output/");
  const fs::path other = has_output ? fs::path() : misnamed_answer(test.input);
  throw PackError(fmt::format("{}: the test's answer is missing; {}", answer.string(),
                              other.empty()
                                  ? "add it, even if it is empty"
                                  : fmt::format("if it is {}, rename that to {}", other.filename().string(),
                                                answer.filename().string())));
}

void read_legacy_grading(const Pack& pack, LegacyGrading& grading, const Yaml& yaml) {
  if (yaml["on_reject"])
    grading.stop_at_failure = yaml["on_reject"].one_of({"break", "continue"}, "") == "break";
  if (yaml["grading"]) grading.custom = yaml["grading"].one_of({"default", "custom"}, "") == "custom";
  if (grading.custom && pack.grader.empty()) yaml["grading"].fail("is custom, so put a grader in graders/");
  if (yaml["grader_flags"]) grading.flags = yaml["grader_flags"].words();
  grading.accept_score = yaml["accept_score"].number().value_or(grading.accept_score);
  grading.reject_score = yaml["reject_score"].number().value_or(grading.reject_score);
  if (const Yaml range = yaml["range"]) {
    const Words ends = range.words();
    if (ends.size() != 2 || !base::parse_number(ends[0]) || !base::parse_number(ends[1]))
      range.fail("must be two numbers: 0 100");
    grading.best_score =
        std::isfinite(*base::parse_number(ends[1])) ? base::parse_number(ends[1]) : std::nullopt;
  }
  for (const std::string& flag : grading.custom ? Words() : grading.flags) {
    const Yaml at = yaml["grader_flags"];
    Yaml{Yaml::Kind::scalar, at.key, flag, {}, at.file, at.line}.one_of(
        {"worst_error", "first_error", "always_accept", "no_errors", "sum", "avg", "min", "max",
         "ignore_sample", "accept_if_any_accepted"},
        "");
  }
}

class DataReader {
 public:
  explicit DataReader(Pack& pack) : pack_(pack) {}

  void read() {
    Inherited inherited;
    inherited.test.validator_arguments = pack_.validator_flags;
    pack_.data = read_group("", inherited);
    for (const std::string folder : {"invalid_input", "invalid_output", "valid_output"}) {
      TestCase model = inherited.test;
      apply_test_settings(pack_, model, read_group_settings(pack_, folder));
      const Members inputs = members_in(folder_of(folder), is_test_input);
      for (const std::string& warning : inputs.warnings) warn(pack_, warning);
      for (const fs::path& file : inputs.paths)
        pack_.validator_tests.push_back(read_case(folder + "/" + file.stem().string(), model));
    }
  }

 private:
  fs::path folder_of(const std::string& path) const { return pack_.root / "data" / path; }

  TestNode add_test(TestCase test) {
    TestNode node{.path = test.name, .test = pack_.tests.size()};
    pack_.tests.push_back(std::move(test));
    return node;
  }

  TestCase read_case(const std::string& name, TestCase test) {
    const auto file = [&](const char* ending) { return folder_of(name + ending); };
    apply_test_settings(pack_, test, read_test_settings(pack_, name));
    test.name = name;
    test.input = file(".in");
    if (fs::exists(file(".ans"))) test.answer = file(".ans");
    if (test.answer.empty() && !is_interactive(pack_.checking) && pack_.limits.passes == 1 &&
        !name.starts_with("invalid_input/")) {
      fail_for_missing_answer(test);
    }
    if (fs::is_directory(file(".files"))) test.files = file(".files");
    if (fs::exists(file(".hint"))) test.hint = base::trim(base::read_text(file(".hint")));
    return test;
  }

  // Notepad saves 01.in as 01.in.txt.
  void warn_if_stray(const fs::path& file) {
    const bool orphan = file.extension() == ".ans" && !fs::exists(fs::path(file).replace_extension(".in"));
    const std::string name = base::lower_case(file.filename().string());
    if (file.extension() == ".in" || !(orphan || name.ends_with(".in.txt") || name.ends_with(".in"))) return;
    warn(pack_,
         file.lexically_relative(pack_.root).string() +
             " is part of no test; a test's input is called NAME.in",
         orphan ? Bearing::none : Bearing::on_scores);
  }

  // The paths of a folder's tests and folders in the order that they run, each with whether it is a folder.
  std::vector<std::pair<std::string, bool>> members_of(const std::string& path) {
    std::vector<std::pair<std::string, bool>> members;
    if (path.empty()) {
      for (const char* name : {"sample", "secret"}) {
        if (fs::is_directory(folder_of(name))) members.emplace_back(name, true);
      }
      return members;
    }
    for (const fs::path& entry : pack_entries(folder_of(path))) {
      if (!fs::is_directory(entry)) warn_if_stray(entry);
    }
    const Members found = members_in(folder_of(path), is_test_or_folder);
    for (const std::string& warning : found.warnings)
      warn(pack_, warning, found.kept_all ? Bearing::none : Bearing::on_scores);
    for (const fs::path& entry : found.paths) {
      const bool is_folder = fs::is_directory(entry);
      members.emplace_back(path + "/" + (is_folder ? entry.filename() : entry.stem()).string(), is_folder);
    }
    std::ranges::sort(members);
    return members;
  }

  // In the 2025-09 format a folder without a test_group.yaml is no group: its tests
  // belong to the group above.
  void read_members(TestNode& group, const std::string& path, const Inherited& inherited) {
    if (std::ranges::count(path, '/') > 16)
      throw PackError(folder_of(path).string() + ": links here form a loop");
    for (const auto& [name, is_folder] : members_of(path)) {
      if (!is_folder) {
        group.members.push_back(add_test(read_case(name, inherited.test)));
      } else if (!pack_.scoring.is_legacy() && !path.empty() && !read_group_settings(pack_, name)) {
        read_members(group, name, inherited);
      } else if (TestNode inner = read_group(name, inherited); !inner.members.empty()) {
        group.members.push_back(std::move(inner));
      } else if (inner.max_score > 0 && !path.empty()) {
        throw PackError(folder_of(name).string() + ": the group has a max_score, but no tests; add NAME.in");
      } else if (name != "sample") {
        pack_.warnings.push_back("data/" + name + " has no tests");
      }
    }
  }

  void read_static_test(TestNode& group, const Yaml& yaml, TestCase test) {
    const Yaml score = yaml["static_validation_score"];
    if (!score) return;
    if (pack_.static_validator.empty()) score.fail("needs a static validator; put one in static_validator/");
    test.name = group.path + "/static_validation";
    test.is_static = true;
    test.validator_arguments = yaml["static_validator_args"].words();
    group.members.push_back(add_test(std::move(test)));
    if (score.text() == "pass-fail") return;
    if (group.aggregation == Aggregation::pass_fail)
      score.fail("must be pass-fail in a pass-fail group or problem");
    group.members.back().max_score = score.number();
  }

  void read_scoring(TestNode& group, const Yaml& yaml) {
    const bool top = group.path == "secret";
    const Yaml most = yaml["max_score"] || !yaml["scoring"] ? yaml["max_score"] : yaml["scoring"]["score"];
    const Yaml aggregation =
        yaml["score_aggregation"] ? yaml["score_aggregation"] : yaml["scoring"]["aggregation"];
    if (pack_.scoring.is_pass_fail() || !group.path.starts_with("secret")) {
      for (const Yaml& key : {most, aggregation, yaml["require_pass"]}) {
        if (key) key.fail("belongs only below data/secret in a problem with `type: scoring`");
      }
      return;
    }
    if (most.text() != "unbounded")
      group.max_score = most ? most.number() : top ? std::optional(100.0) : std::nullopt;
    if (group.max_score < 0 && group.max_score) most.fail("cannot be negative");
    const std::string name = aggregation.one_of({"pass-fail", "sum", "min"}, top ? "sum" : "pass-fail");
    group.aggregation = name == "sum"   ? Aggregation::sum
                        : name == "min" ? Aggregation::min
                                        : Aggregation::pass_fail;
    if (!group.max_score && name == "pass-fail")
      most.fail("must be stated in a pass-fail group: `max_score: 20`");
    for (const std::string& written : yaml["require_pass"].words())
      group.require_pass.push_back(required_group(group, written, yaml["require_pass"]));
  }

  std::string required_group(const TestNode& group, const std::string& written, const Yaml& at) {
    std::string required = group_path(written);
    const std::string complaint =
        fmt::format("names {}, which is not `sample` or an earlier group such as `secret/a`", written);
    if (std::min(required, written) >= group.path || written.empty() || !fs::is_directory(folder_of(written)))
      at.fail(complaint);
    const auto is_required = [&](const TestCase& test) { return test.name.starts_with(required + "/"); };
    if (std::ranges::none_of(pack_.tests, is_required)) {
      warn(pack_,
           at.remark(fmt::format("names {}, which has no earlier test, so it requires nothing", written)),
           Bearing::on_scores);
    } else if (required != "sample" && (required == "secret" || !read_group_settings(pack_, required))) {
      warn(pack_, at.remark(complaint + ". The earlier tests in that folder must pass"));
    }
    return required;
  }

  TestNode read_group(const std::string& path, Inherited inherited) {
    const Yaml yaml = read_group_settings(pack_, path);
    TestNode group{.path = path};
    if (path == "sample") inherited.test.secret = false;
    apply_test_settings(pack_, inherited.test, yaml);
    if (pack_.scoring.is_legacy()) {
      read_legacy_grading(pack_, inherited.legacy, yaml);
      group.legacy = inherited.legacy;
    } else {
      read_scoring(group, yaml);
      read_static_test(group, yaml, inherited.test);
    }
    read_members(group, path, inherited);
    if (!pack_.scoring.is_pass_fail() && !pack_.scoring.is_legacy() && path == "secret")
      check_maxima(group, yaml);
    return group;
  }

  void check_maxima(const TestNode& secret, const Yaml& yaml) const {
    const auto is_group = [](const TestNode& member) { return !member.test; };
    if (!secret.max_score || std::ranges::none_of(secret.members, is_group)) return;
    double total = 0;
    for (const TestNode& member : secret.members) {
      if (const fs::path folder = fs::path(member.path).parent_path(); folder != "secret") {
        throw PackError(
            folder_of(folder).string() +
            ": there is no test_group.yaml to give this group's max_score, as the other groups have");
      }
      if (!member.max_score && (is_group(member) || !member.path.ends_with("/static_validation"))) {
        yaml.fail(member.path +
                  " needs a max_score of its own: data/secret holds groups or tests, never both");
      }
      total += member.max_score.value_or(0);
    }
    if (secret.aggregation == Aggregation::sum && total > *secret.max_score + 1e-9) {
      yaml["max_score"].fail(fmt::format("is {}, but the groups' add up to {}", *secret.max_score, total));
    }
  }

  Pack& pack_;
};

}  // namespace

void settle_legacy_maxima(const Pack& pack, TestNode& node) {
  std::vector<double> maxima;
  const auto has = [&](const char* flag) { return std::ranges::count(node.legacy.flags, flag) > 0; };
  bool known = !node.legacy.custom;
  for (TestNode& member : node.members) {
    if (!member.test) settle_legacy_maxima(pack, member);
    if (member.path == "sample" && has("ignore_sample")) continue;
    known = known && (member.test ? programs_of(pack.checking).empty() : member.max_score.has_value());
    maxima.push_back(member.test ? node.legacy.accept_score : member.max_score.value_or(0));
  }
  node.max_score = node.legacy.best_score;
  if (known)
    node.max_score = std::min(fold_scores(node.legacy.flags, maxima), node.max_score.value_or(HUGE_VAL));
}

double fold_scores(const Words& grader_flags, const std::vector<double>& scores) {
  if (scores.empty()) return 0;
  const double sum = std::accumulate(scores.begin(), scores.end(), 0.0);
  double folded = sum;
  for (const std::string& flag : grader_flags) {
    if (flag == "sum") folded = sum;
    if (flag == "avg") folded = sum / static_cast<double>(scores.size());
    if (flag == "min") folded = std::ranges::min(scores);
    if (flag == "max") folded = std::ranges::max(scores);
  }
  return folded;
}

void read_test_data(Pack& pack) {
  pack.scoring.rules = uses_legacy_groups(pack) ? Scoring::Rules::legacy : Scoring::Rules::v2025_09;
  const fs::path secret = pack.root / "data/secret";
  if (!fs::is_directory(secret) && !pack.samples_only) {
    const std::string remedy = fs::exists(pack.root / "generators/generators.yaml")
                                   ? "list its tests in generators.yaml, and run `judge generate`"
                                   : "put the tests in it";
    // Only a pass-fail problem may have samples alone, because samples earn no points.
    if (!pack.scoring.is_pass_fail() || !fs::is_directory(pack.root / "data/sample"))
      throw PackError(secret.string() + ": there is no such folder; " + remedy);
    pack.warnings.emplace_back("there is no data/secret, so the samples alone decide; " + remedy);
  }
  if (pack.samples_only && !fs::is_directory(pack.root / "data/sample"))
    throw PackError(pack.root.string() + ": this copy for students has no samples to judge on");
  DataReader(pack).read();
  if (pack.tests.empty()) throw PackError(secret.string() + ": there are no tests; add NAME.in and NAME.ans");
  for (const std::string& name : pack.repeat) {
    if (std::ranges::count(pack.tests, name, &TestCase::name) > 0) continue;
    // A test that is ignored for its name has a warning of its own.
    if (fs::exists(pack.root / "data" / (name + ".in"))) continue;
    throw PackError(fmt::format("{}: \"repeat\" names {}, which is not a test",
                                (pack.root / "judge.json").string(), name));
  }
  if (pack.scoring.is_legacy()) settle_legacy_maxima(pack, pack.data);
}

}  // namespace judge::model
