"""What happens around a suite's cases: in setup, in teardown, and under a framework's own time-outs."""
import pytest

from suites import hand_in, new_pack, outcomes, set_time_limit

UNITTEST = {"test_steps.py": """
    import unittest, steps
    class First(unittest.TestCase):
        @classmethod
        def setUpClass(cls): steps.step(1)
        @classmethod
        def tearDownClass(cls): steps.step(2)
        def test_a(self): pass
        def test_b(self): pass
    class Second(unittest.TestCase):
        def test_c(self): pass
    """}
GOOGLETEST = {"steps_test.cpp": """
    #include <gtest/gtest.h>
    #include "steps.h"
    struct First : testing::Test {
      static void SetUpTestSuite() { EXPECT_TRUE(step(1)); }
      static void TearDownTestSuite() { EXPECT_TRUE(step(2)); }
    };
    TEST_F(First, a) {}
    TEST_F(First, b) {}
    TEST(Second, c) {}
    """}
JUNIT_5 = {"StepsTest.java": """
    import org.junit.jupiter.api.*;
    @TestMethodOrder(MethodOrderer.MethodName.class) class FirstTest {
      @BeforeAll static void open() { Steps.step(1); }
      @AfterAll static void close() { Steps.step(2); }
      @Test void a() {}
      @Test void b() {}
    }
    class SecondTest { @Test void c() {} }
    """}
JUNIT_4 = {"FirstTest.java": """
    import org.junit.*;
    @FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING) public class FirstTest {
      @BeforeClass public static void open() { Steps.step(1); }
      @AfterClass public static void close() { Steps.step(2); }
      @Test public void a() {}
      @Test public void b() {}
    }
    """, "SecondTest.java": "public class SecondTest { @org.junit.Test public void c() {} }"}
PYTHON = ("steps.py", "import os\ndef step(n):\n    if n == {}: {}\n", "raise ValueError", "os._exit(3)")
CPP = ("steps.h", "#include <cstdlib>\ninline bool step(int n) {{ if (n == {}) {}; return true; }}\n", "return false",
       "abort()")
JAVA = ("Steps.java", "public class Steps {{ static void step(int n) {{ if (n == {}) {}; }} }}\n",
        "throw new IllegalStateException()", "System.exit(3)")


@pytest.mark.parametrize("tests, language", [(UNITTEST, PYTHON), ({**UNITTEST, "conftest.py": "import pytest"}, PYTHON),
                                             (GOOGLETEST, CPP), (JUNIT_5, JAVA), (JUNIT_4, JAVA)],
                         ids=["unittest", "pytest", "googletest", "junit5", "junit4"])
def test_setup_costs_its_class_and_teardown_its_last_case(judge, tests, language):
    file, source, *faults = language
    pack, _ = new_pack(judge, tests, {file: source.format(0, faults[0])})
    for fault in faults:
        for step, failed in ((1, ["a", "b"]), (2, ["b"])):
            reasons = outcomes(hand_in(judge, pack, {file: source.format(step, fault)}))
            assert sorted(name[-1] for name, reason in reasons.items() if reason != "AC") == failed, (fault, reasons)


def test_junits_own_time_outs_are_time_outs_of_their_cases_alone(judge):
    file, source, *_ = JAVA
    pack, _ = new_pack(judge, {"NewTest.java": """
        import org.junit.jupiter.api.*;
        @TestMethodOrder(MethodOrderer.MethodName.class) class NewTest {
          @Test void a() { Assertions.assertTimeoutPreemptively(java.time.Duration.ofSeconds(1), () -> Steps.step(1)); }
          @Test @Timeout(1) void b() { Steps.step(1); }
          @Test void c() throws Exception { Thread.sleep(500); }
        }
        """, "OldTest.java": """
        public class OldTest { @org.junit.Test(timeout = 1000) public void d() { Steps.step(1); } }
        """}, {file: source.format(0, "return")})
    set_time_limit(pack, 5)
    result = hand_in(judge, pack, {file: source.format(1, "while (!Thread.interrupted()) Thread.onSpinWait()")})
    assert outcomes(result) == {"NewTest.a": "wall_time", "NewTest.b": "wall_time", "NewTest.c": "AC",
                                "OldTest.d": "wall_time"}
