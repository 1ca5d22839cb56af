// Reads the "suite" of judge.json, and makes the pack's tests and groups of the suite's cases.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "judge/base/digest.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/model/error.hpp"
#include "judge/model/pack/readers.hpp"
#include "judge/model/submission/submission.hpp"

namespace judge::model {
namespace {

constexpr double kSuitePoints = 100;
constexpr const char* kOtherCases = "others";

using Indexes = std::vector<std::size_t>;

struct CaseGroup {
  std::string path;
  Indexes cases;
  std::optional<double> points;
  bool open = false;
  bool all_or_nothing = false;
  Words require_pass;
};

std::shared_ptr<const SuiteFiles> suite_files(Files files, const std::set<std::string>& secret_files) {
  Words with_secrets;
  std::ranges::copy_if(secret_files, std::back_inserter(with_secrets),
                       [&](const std::string& name) { return files.contains(name) || name.empty(); });
  const std::string digest = base::digest_files(files);
  return std::make_shared<const SuiteFiles>(SuiteFiles{std::move(files), with_secrets, digest});
}

class SuiteGrouping {
 public:
  SuiteGrouping(Pack& pack, const base::Fields& fields)
      : pack_(pack),
        suite_(std::get<UnitSuite>(pack.checking)),
        fields_(fields),
        weights_(suite_.cases.size(), 1) {}

  void read() {
    const base::Fields weights = fields_.object("weights");
    for (const std::string& pattern : weights.keys()) {
      const double weight = weights.number(pattern).value_or(1);
      if (weight < 0) weights.fail(pattern, "cannot be negative");
      for (const std::size_t one : named(fields_, "weights", {pattern})) weights_[one] = weight;
    }
    const CaseGroup samples{
        .path = "sample", .cases = named(fields_, "samples", fields_.texts("samples")), .open = true};
    if (!samples.cases.empty()) pack_.data.members.push_back(node_of(samples));
    std::vector<CaseGroup> groups = read_groups(samples.cases);
    if (groups.empty()) return choose_files();
    share_points(groups);
    TestNode secret{.path = "secret", .max_score = 0, .aggregation = Aggregation::sum};
    for (const CaseGroup& group : groups) {
      secret.members.push_back(node_of(group));
      *secret.max_score += *group.points;
    }
    pack_.data.members.push_back(groups[0].path == "secret" ? secret.members[0] : secret);
    choose_files();
  }

 private:
  Indexes named(const base::Fields& at, const std::string& key, const Words& patterns) const {
    std::set<std::size_t> found;
    for (const std::string& pattern : patterns) {
      bool used = false;
      for (std::size_t i = 0; i < suite_.cases.size(); ++i) {
        if (!suite_.cases[i].is_named_by(pattern)) continue;
        used = true;
        found.insert(i);
      }
      if (!used)
        at.fail(key, fmt::format("names {}, which is no case of {}", base::quote(pattern), kCasesFile));
    }
    return {found.begin(), found.end()};
  }

  CaseGroup read_group(const base::Fields& entry, const std::vector<CaseGroup>& earlier) const {
    entry.allow_only({"name", "cases", "points", "all_or_nothing", "full_feedback", "require_pass"});
    const std::string name = entry.required_text("name");
    CaseGroup group{.path = "secret/" + name,
                    .cases = named(entry, "cases", entry.texts("cases")),
                    .points = entry.number("points"),
                    .open = entry.boolean("full_feedback"),
                    .all_or_nothing = entry.boolean("all_or_nothing")};
    const auto is_earlier = [&](const std::string& path) {
      return std::ranges::count(earlier, path, &CaseGroup::path) > 0;
    };
    if (!is_allowed_name(name))
      entry.fail("name", "may hold only letters, digits, dots, dashes and underscores");
    if (is_earlier(group.path) || name == "sample" || name == "secret") entry.fail("name", "is taken");
    if (group.points < 0 && group.points) entry.fail("points", "cannot be negative");
    for (const std::string& required : entry.texts("require_pass")) {
      group.require_pass.push_back(required == "sample" ? required : "secret/" + required);
      if (required == "sample" ? pack_.tests.empty() : !is_earlier(group.require_pass.back()))
        entry.fail("require_pass", "names " + base::quote(required) + ", which is not an earlier group");
    }
    return group;
  }

  // A case is in the first group that names it. A group that checks memory runs its cases once more.
  std::vector<CaseGroup> read_groups(const Indexes& samples) const {
    std::vector<CaseGroup> groups;
    std::set<std::size_t> taken;
    for (const base::Fields& entry : fields_.objects("groups")) {
      CaseGroup group = read_group(entry, groups);
      if (std::ranges::count(pack_.build.memory_check.groups, group_name(group.path)) == 0)
        std::erase_if(group.cases, [&](std::size_t one) { return !taken.insert(one).second; });
      if (group.cases.empty()) entry.fail("cases", "must name a case that no earlier group has");
      groups.push_back(std::move(group));
    }
    CaseGroup rest{.path = groups.empty() ? "secret" : fmt::format("secret/{}", kOtherCases)};
    taken.insert(samples.begin(), samples.end());
    for (std::size_t i = 0; i < suite_.cases.size(); ++i) {
      if (!taken.contains(i)) rest.cases.push_back(i);
    }
    if (rest.cases.empty()) return groups;
    if (std::ranges::count(groups, rest.path, &CaseGroup::path) > 0)
      fields_.fail("groups", fmt::format("has a group called {}, which is the name for the cases in no group",
                                         kOtherCases));
    groups.push_back(std::move(rest));
    return groups;
  }

  double weight_of(const CaseGroup& group) const {
    double weight = 0;
    for (const std::size_t one : group.cases) weight += weights_[one];
    return weight;
  }

  void share_points(std::vector<CaseGroup>& groups) const {
    double left = kSuitePoints;
    double sharing = 0;
    for (const CaseGroup& group : groups) {
      left -= group.points.value_or(0);
      sharing += group.points ? 0 : weight_of(group);
    }
    for (CaseGroup& group : groups) {
      if (group.points > 0 && weight_of(group) == 0)
        fields_.fail("weights",
                     fmt::format("are all 0 in the group {}, which has points", group_name(group.path)));
      if (group.points) continue;
      if (left < 1e-9 && weight_of(group) > 0) {
        fields_.fail("groups", fmt::format("leave no points of {} for {}. Put it in a group that has points",
                                           kSuitePoints, base::quote(suite_.cases[group.cases[0]].name)));
      }
      group.points = sharing > 0 ? left * weight_of(group) / sharing : 0;
    }
  }

  // Students see every test's name, so a secret one has a number in place of its parameters.
  std::string test_name(const CaseGroup& group, std::string name) {
    const std::size_t bracket = name.find('[');
    if (!group.open && bracket != std::string::npos && name.ends_with(']')) {
      name.resize(bracket);
      name += fmt::format("[{}]", ++numbered_[group.path + "/" + name]);
    }
    name =
        group.path + "/" + base::replace_all(base::replace_all(base::printable(name), "/", "."), "\n", " ");
    const int uses = ++uses_[name];
    return uses > 1 ? fmt::format("{}#{}", name, uses) : name;
  }

  TestNode node_of(const CaseGroup& group) {
    const bool shares = group.points && !group.all_or_nothing;
    TestNode node{.path = group.path,
                  .max_score = group.points,
                  .aggregation = shares ? Aggregation::sum : Aggregation::pass_fail,
                  .require_pass = group.require_pass};
    const double weight = weight_of(group);
    for (const std::size_t one : group.cases) {
      const std::string name = test_name(group, suite_.cases[one].name);
      node.members.push_back({.path = name, .test = pack_.tests.size()});
      if (shares) node.members.back().max_score = weight > 0 ? *group.points * weights_[one] / weight : 0;
      pack_.tests.push_back({.name = name, .secret = !group.open, .suite_case = one});
    }
    return node;
  }

  void choose_files() {
    Words open_files = suite_.sample_files;
    std::vector<bool> open(suite_.cases.size());
    for (const TestCase& test : pack_.tests) {
      if (!test.secret) open[*test.suite_case] = true;
    }
    std::set<std::string> secret_files;
    Words files_with_cases;
    for (std::size_t i = 0; i < open.size(); ++i) {
      const std::string& file = suite_.cases[i].file;
      files_with_cases.push_back(file);
      open[i] ? open_files.push_back(file) : void(secret_files.insert(file));
    }
    const Files all = suite_.whole->files;
    suite_.for_open_cases = suite_.whole = suite_files(all, secret_files);
    if (!secret_files.empty() && std::ranges::count(open, true) > 0)
      suite_.for_open_cases = suite_files(files_needed_by(open_files, all, files_with_cases), secret_files);
    // A case that loops over a folder's files would find none, and pass.
    if (fields_.find("sample_files") != nullptr) return;
    if (const std::string left = data_left_behind(suite_.for_open_cases->files, all); !left.empty()) {
      fields_.fail(
          "sample_files",
          fmt::format(
              "is missing, and cases whose feedback students see may look for {}. "
              "List the files or folders of suite/ that those cases need, or give [] if they name each one",
              base::quote(left)));
    }
  }

  Pack& pack_;
  UnitSuite& suite_;
  const base::Fields& fields_;
  std::vector<double> weights_;
  std::map<std::string, int> numbered_;
  std::map<std::string, int> uses_;
};

const Framework& framework_named(const base::Fields& fields) {
  const std::string id = fields.required_text("framework");
  const auto found = std::ranges::find(frameworks(), id, &Framework::id);
  if (found != frameworks().end()) return *found;
  Words ids;
  for (const Framework& known : frameworks()) ids.push_back(known.id);
  fields.fail("framework", "must be one of: " + base::join(ids, ", ") + "." + base::suggestion(id, ids));
}

UnitSuite read_suite_settings(const Pack& pack, const base::Fields& fields) {
  fields.allow_only({"framework", "provides", "flags", "same_process", "include_disabled", "samples",
                     "sample_files", "groups", "weights"});
  UnitSuite suite{.framework = &framework_named(fields),
                  .provides = fields.texts("provides"),
                  .flags = fields.texts("flags"),
                  .same_process = fields.boolean("same_process"),
                  .include_disabled = fields.boolean("include_disabled")};
  if (suite.provides.empty() && suite.framework->kind != Framework::Kind::native)
    fields.fail("provides", "is missing; name the modules or classes that students write");
  Files files = base::read_tree(pack.root / kSuiteFolder);
  std::erase_if(files, [](const auto& file) { return is_litter(file.first); });
  if (files.empty() && pack.samples_only)
    throw PackError(pack.root.string() + ": this copy for students has no samples to judge on");
  if (files.empty())
    throw PackError((pack.root / kSuiteFolder).string() + ": there are no files; put the tests in it");
  for (const std::string& name : fields.texts("sample_files")) {
    const std::size_t before = suite.sample_files.size();
    for (const auto& [path, text] : files) {
      if (path == name || path.starts_with((fs::path(name) / "").string()))
        suite.sample_files.push_back(path);
    }
    if (name.empty() || suite.sample_files.size() == before)
      fields.fail("sample_files", "names " + base::quote(name) + ", which is not in suite/");
  }
  suite.for_open_cases = suite.whole = suite_files(std::move(files), {});
  return suite;
}

}  // namespace

void read_suite(Pack& pack, const base::Fields& fields, TestData data) {
  const std::string metadata = (pack.root / "problem.yaml").string();
  if (!std::holds_alternative<DefaultComparison>(pack.checking) || !pack.drivers.empty())
    throw PackError(metadata + ": a pack with a suite can have no oracle, output validator or driver");
  if (pack.scoring.points != Scoring::Points::by_test)
    throw PackError(metadata + ": a pack with a suite needs `type: scoring`");
  pack.scoring.rules = Scoring::Rules::v2025_09;
  auto& suite = pack.checking.emplace<UnitSuite>(read_suite_settings(pack, fields));
  if (pack.languages.empty()) pack.languages = suite.framework->languages;
  if (data == TestData::optional) return;
  const fs::path file = pack.root / kCasesFile;
  if (!fs::exists(file))
    throw PackError(file.string() + ": there is no such file; run `judge generate` on the pack");
  read_cases_file(base::read_file(file), file, suite.whole->files, suite);
  if (suite.cases_are_stale) {
    pack.data_warnings.emplace_back("suite/ has changed since its cases were listed; run `judge generate`");
    warn(pack, pack.data_warnings.back(), Bearing::on_scores);
  }
  SuiteGrouping(pack, fields).read();
}

}  // namespace judge::model
