// Makes one test of generators.yaml: runs its generator, validates its input, and gives it its answer.
#pragma once

#include "judge/model/generators/case_settings.hpp"
#include "judge/tools/generate/generators.hpp"
#include "judge/tools/generate/solutions.hpp"
#include "judge/tools/input_check.hpp"

namespace judge::tools {

// Adds the rule's copied files, texts and links to those of its generator. What is copied is only linked to.
void add_stated_files(const model::Pack& pack, const model::CaseRule& rule, const fs::path& folder);

// Thread-safe. What generators and solutions write is kept in the cache. The methods throw PackError with the
// rule's line and the fix.
class CaseMaker {
 public:
  CaseMaker(engine::Engine& engine, const model::Pack& pack, const model::GeneratorRules& rules);

  // Fills the empty folder with the test's files, or links to them. Returns the path of the solution that was
  // run, if one was.
  std::string make(const model::CaseRule& rule, const fs::path& folder);

  // Checks a test that repeats the one in `folder`, under the settings of its own group.
  void check_included(const model::CaseRule& rule, const model::CaseRule& original, const fs::path& folder);

  // Whether the rule's command gives the same files when it is run again.
  bool is_repeatable(const model::CaseRule& rule);

  const Words& warnings() const { return check_.warnings(); }

 private:
  std::string key_of_command(const model::CaseRule& rule);
  void generate_into(const model::CaseRule& rule, const fs::path& folder);
  fs::path generated(const model::CaseRule& rule);
  void validate(const model::CaseRule& rule, const model::TestCase& test) const;
  std::string add_answer(const model::CaseRule& rule, const model::TestCase& test, const fs::path& folder);

  engine::Engine& engine_;
  engine::Resources& resources_;
  const model::Pack& pack_;
  InputCheck check_;
  model::CaseSettings settings_;
  Generators generators_;
  Solutions solutions_;
};

}  // namespace judge::tools
