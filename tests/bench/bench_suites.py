"""Grading a class of 100 on a suite of 30 unit tests, beside a plain loop of the bare framework on as many cores.

Both sides start with nothing built, and build the framework once: the loop compiles Catch2's main function once, and
links Debian's GoogleTest. Every submission differs in its code, and for C++ in its header too, so no build is shared.
"""
import json
import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass

from measure import JUDGE, Bench, Row, duration

STUDENTS = 100
CASES = range(30)
JARS = ":".join(f"/usr/share/java/{name}.jar" for name in ("junit-platform-console", "junit-platform-launcher",
                "junit-jupiter-engine", "junit-jupiter-api", "assertj-core"))
PYTHON = {"calc.py": "def shout(word):\n    return word + '!'\n\n\nMARK = NUMBER\n"}
CPP = {"calc.h": "#pragma once\n#include <string>\nstd::string shout(const std::string& word);\n"
                 "const int mark = NUMBER;\n",
       "calc.cpp": '#include "calc.h"\nstd::string shout(const std::string& word) { return word + "!"; }\n'}


@dataclass
class Framework:
    name: str
    suite: dict[str, str]
    solution: dict[str, str]
    each: str  # the loop's command, in a folder with a submission and the suite
    once: str = ":"
    most: float = 1  # of the loop's time


def cases(template: str) -> str:
    return "".join(template.replace("NUMBER", str(number)) for number in CASES)


FRAMEWORKS = [
    Framework("pytest", {"test_calc.py": "from calc import shout\n"
                         + cases("def test_NUMBER(): assert shout('NUMBER') == 'NUMBER!'\n")},
              PYTHON, "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 /usr/bin/python3 -m pytest -q", most=1.5),
    Framework("unittest",
              {"test_calc.py": "import unittest\nfrom calc import shout\nclass CalcTest(unittest.TestCase):\n"
               + cases("    def test_NUMBER(self): self.assertEqual(shout('NUMBER'), 'NUMBER!')\n")},
              PYTHON, "/usr/bin/python3 -m unittest", most=1.5),
    Framework("GoogleTest", {"calc_test.cpp": '#include <gtest/gtest.h>\n#include "calc.h"\n'
                             + cases('TEST(Calc, CaseNUMBER) { EXPECT_EQ(shout("NUMBER"), "NUMBER!"); }\n')},
              CPP, "g++ *.cpp -lgtest_main -lgtest && ./a.out"),
    Framework("Catch2", {"calc_test.cpp": '#include <catch2/catch.hpp>\n#include "calc.h"\n'
                         + cases('TEST_CASE("case NUMBER") { REQUIRE(shout("NUMBER") == "NUMBER!"); }\n')},
              CPP, "g++ *.cpp ../../main.o && ./a.out",
              once="g++ -DCATCH_CONFIG_MAIN -x c++ -c /usr/include/catch2/catch.hpp -o main.o"),
    Framework("JUnit",
              {"CalcTest.java": "import static org.assertj.core.api.Assertions.assertThat;\nclass CalcTest {\n"
               + cases('@org.junit.jupiter.api.Test void caseNUMBER() {\n'
                       'assertThat(Calc.shout("NUMBER")).isEqualTo("NUMBER!"); }\n') + "}\n"},
              {"Calc.java": 'class Calc { int mark = NUMBER; '
                            'static String shout(String word) { return word + "!"; } }\n'},
              f"/usr/bin/javac -cp {JARS} *.java && "
              f"/usr/bin/java -cp {JARS}:. org.junit.platform.console.ConsoleLauncher -c CalcTest"),
]


def write(bench: Bench, folder: str, files: dict[str, str], number: int = 0) -> None:
    (bench.folder / folder).mkdir(parents=True)
    for name, text in files.items():
        (bench.folder / folder / name).write_text(text.replace("NUMBER", str(number)))


def rows(bench: Bench) -> Iterator[Row]:
    for framework in FRAMEWORKS:
        name = framework.name
        write(bench, f"{name}/tests", framework.suite)
        for number in range(STUDENTS):
            write(bench, f"{name}/class/s{number:03}", framework.solution, number)
            write(bench, f"{name}/loop/s{number:03}", {**framework.solution, **framework.suite}, number)
        bench.judge("new", f"{name}/pack", "--tests", f"{name}/tests", "--solution", f"{name}/class/s000")
        shutil.rmtree(bench.folder / "cache")
        judged = bench.run(JUDGE, "grade", f"{name}/class", "--problem", f"{name}/pack", "--out", f"{name}/out")
        results = json.loads((bench.folder / name / "out/results.json").read_text())["submissions"]
        if [entry["result"]["score"] for entry in results] != [100] * STUDENTS:
            raise RuntimeError(f"{name} did not give everyone full marks")
        cores = len(os.sched_getaffinity(0))
        loop = bench.run("sh", "-c", f"cd {name} && {framework.once} && ls -d loop/* | "
                                     f"xargs -P {cores} -I @ sh -c 'cd @ && {framework.each}'")
        yield Row(f"100 submissions on a {name} suite, cold; a plain loop", f"{duration(judged)}; {duration(loop)}",
                  f"{judged / loop:.2f}x the time", f"at most {framework.most:g}x", judged <= framework.most * loop)
