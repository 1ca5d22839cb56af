#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "judge/base/error.hpp"
#include "judge/model/suite/samples_alone.hpp"

namespace judge::model {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::vector<SuiteCase> cases_called(const Words& names) {
  std::vector<SuiteCase> cases;
  for (const std::string& name : names) cases.push_back({name, name, "file"});
  return cases;
}

std::string cut_to(Syntax syntax, const Words& samples, const Words& others, std::string_view source) {
  return samples_alone(source, syntax, cases_called(samples), cases_called(others));
}

TEST(CasePatterns, CoverWholeParts) {
  const char* name = "dir/test_a.py::TestB::test_c[1-x*]";
  for (const char* pattern :
       {"test_c", "TestB", "test_a.py", "dir", "TestB::test_c", "test_c[1-x*]", "test_*", "*"})
    EXPECT_TRUE(names_case(pattern, name)) << pattern;
  for (const char* pattern : {"test_", "estB", "test_c[1", "test_[a-c]", "test_?", "x"})
    EXPECT_FALSE(names_case(pattern, name)) << pattern;
  EXPECT_FALSE(names_case("adds", "adds two numbers"));
}

TEST(CasesFile, ReadsWhatItWritesAndNoticesAnEdit) {
  const std::vector<SuiteCase> cases{{"id\t1", "a \"b\"\n", "a.py"}, {"b", "b", "b.py"}};
  const std::string text = cases_file_text(cases, {"order"}, {{"a.py", "x\ny\n"}});
  UnitSuite same;
  read_cases_file(text, "cases", {{"a.py", "x\r\ny\r\n"}}, same);
  EXPECT_TRUE(same.cases == cases && same.operators == Words{"order"} && !same.cases_are_stale);
  UnitSuite edited;
  read_cases_file(text, "cases", {{"a.py", "x\nz\n"}}, edited);
  EXPECT_TRUE(edited.cases_are_stale);
}

TEST(NeededFiles, FollowNamesAndNothingElse) {
  const Files all{{"open.cpp", "#include \"help.h\""},
                  {"help.h", ""},
                  {"help.cpp", "\"data/in.txt\""},
                  {"data/in.txt", ""},
                  {"data/secret.txt", ""},
                  {"secret.cpp", "RUN_ALL_TESTS"},
                  {"main.cpp", "RUN_ALL_TESTS"}};
  Words names;
  for (const auto& [name, text] : files_needed_by({"open.cpp"}, all, {"open.cpp", "secret.cpp"}))
    names.push_back(name);
  EXPECT_EQ(names, (Words{"data/in.txt", "help.cpp", "help.h", "main.cpp", "open.cpp"}));
}

TEST(SamplesAlone, Python) {
  EXPECT_EQ(
      cut_to(Syntax::python, {"t.py::A::test_x"}, {"t.py::B::test_x", "t.py::A::test_y"}, R"("""secret"""
import m
KEPT = [1,
  2]
TABLE = ["secret"]
TABLE.append("secret")
class A(Base):
    """secret"""
    def setUp(self): self.k = KEPT
    # secret
    @weight(2)
    def test_x(self):
        if self.k:
            pass
        else:
            pass
    @weight("secret")
    def test_y(self): TABLE
    def helper(self): "secret"
class B(A):
    def test_x(self): "secret"
)"),
      "import m\n\nKEPT = [1,\n  2]\n\nclass A(Base):\n    def setUp(self): self.k = KEPT\n\n    "
      "@weight(2)\n    def test_x(self):\n"
      "        if self.k:\n            pass\n        else:\n            pass\n");
}

TEST(SamplesAlone, AnotherClassesMemberKeepsNoHelperOfItsName) {
  const std::string cut = cut_to(Syntax::java, {"T.open"}, {"T.shut"}, R"(class T {
  static int fib(int n) { return "secret".length(); }
  @Test void open() { Calc.fib(1); }
  @Test void shut() { fib(2); }
})");
  EXPECT_TRUE(cut.find("Calc.fib(1)") != std::string::npos && cut.find("secret") == std::string::npos) << cut;
}

TEST(SamplesAlone, AnExternCBlockKeepsItsIncludes) {
  const std::string cut = cut_to(Syntax::c, {"F.Open"}, {"F.Shut"}, R"(extern "C" {
#include "calc.h"
}
TEST(F, Open) {}
TEST(F, Shut) { "secret"; }
)");
  EXPECT_TRUE(cut.find("calc.h") != std::string::npos && cut.find("secret") == std::string::npos) << cut;
}

TEST(SamplesAlone, Cpp) {
  const std::string cut =
      cut_to(Syntax::c, {"F.Open", "open \"one\""}, {"F.Shut", "I/P.Shut[0]", "shut"}, R"(#include <a>
#define HIDDEN "secret"
namespace {
const std::vector<int> kOpen = {1, 2};
const std::map<int, std::string> kShut{{1, "secret"}};
std::string ns::help(int a[]) { return "kept"; }
std::string other() { return "secret"; }
class F : public testing::Test { int x; };
class P : public testing::TestWithParam<const char*> { int secret; };
TEST_F(F, Open) { help(kOpen); }
TEST_F(F, Shut) { "secret"; }
}  // secret
INSTANTIATE_TEST_SUITE_P(I, P, Values("secret"));
#ifdef ALL
TEST_CASE("open \"one\"", "[t]") { int a{1}; }
TEST_CASE("shut") { "secret"; }
#endif
int main() { return 0; }
)");
  EXPECT_THAT(cut, AllOf(Not(HasSubstr("secret")), HasSubstr("kOpen = {1, 2};"), HasSubstr("\"kept\""),
                         HasSubstr("class F "), HasSubstr("help(kOpen); }\n}\n"),
                         HasSubstr("int a{1}; }\n#endif\nint main()")));
}

TEST(SamplesAlone, Java) {
  const std::string cut = cut_to(Syntax::java, {"T.open[1]"}, {"T.shut", "T.Inner.open"}, R"(package p;
import static a.B.*;
@Tag("t") class T {
  static final int[] SHUT = {1, "secret"};
  private final Stack<Integer> stack = new Stack<>();
  @BeforeEach void fill() { stack.push(1); }
  static Stream<String> words() { return Stream.of("kept"); }
  @ParameterizedTest @MethodSource({"words"}) void open(String word) throws Exception {}
  @Disabled("secret") @Test void later() {}
  @Test void shut() { SHUT; }
  @Nested class Inner { @Test void open() { "secret"; } }
})");
  EXPECT_THAT(cut, AllOf(Not(HasSubstr("secret")), HasSubstr("new Stack<>();"), HasSubstr("\"kept\""),
                         testing::EndsWith("Exception {}\n}\n")));
}

TEST(SamplesAlone, RefusesSomeOfOneFunctionsParameters) {
  EXPECT_THROW(cut_to(Syntax::python, {"t.py::test_a[1]"}, {"t.py::test_a[2]"}, "def test_a(n): pass\n"),
               base::UserError);
}

}  // namespace
}  // namespace judge::model
