#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <iterator>

#include "oracles/registry.hpp"

namespace oracles {
namespace {

TEST(BundledPacks, HoldTheTestsOfSeedOne) {
  namespace fs = std::filesystem;
  const fs::path problems = fs::read_symlink("/proc/self/exe").parent_path() / "../share/judge/problems";
  ASSERT_FALSE(registry().empty());
  for (const Registration& oracle : registry()) {
    const fs::path data = problems / oracle.name / "data";
    std::map<std::string, std::string> committed;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(data)) {
      if (entry.path().extension() != ".in") continue;
      std::ifstream file(entry.path());
      committed[entry.path().lexically_relative(data)] =
          std::string(std::istreambuf_iterator<char>(file), {});
    }
    EXPECT_FALSE(committed.empty()) << oracle.name;
    EXPECT_EQ(committed, oracle.generate(1)) << oracle.name;
  }
}

}  // namespace
}  // namespace oracles
