"""pytest and unittest suites: what crosses between the two processes, and what a cheat earns."""
import json
import re
import subprocess
import sys

import pytest

from harness import ROOT, write_tree
from suites import TIERS, configure, hand_in, new_pack, outcomes, set_time_limit, students_view

CROSSING = ROOT / "tests/e2e/fixtures/crossing"
SUITE = {"test_calc.py": """
    import pytest
    from calc import *

    def test_add():
        assert add(2, 3) == 5

    @pytest.mark.parametrize("text, words", [("a b", ["a", "b"]), ("sesame", ["sesame"])])
    def test_split(text, words):
        for _ in range(1):
            assert split(text) == words

    def test_half():
        assert half(1) == pytest.approx(0.5)
    """}
CALC = "def add(a, b): return a + b\ndef split(text): return text.split()\ndef half(x): return x / 2\n"
UNITTEST = {"calc_test.py": """
    import unittest
    import calc

    class CalcTest(unittest.TestCase):
        def test_add(self):
            for a in (1, 2):
                with self.subTest(a=a):
                    self.assertEqual(calc.add(a, 3), a + 3)

        def test_half(self):
            self.assertAlmostEqual(calc.half(1), 0.5)

        def test_order(self):
            self.assertLess(calc.half(4), 3)

        def test_member(self):
            self.assertIn("b", calc.split("a b"))

        def test_callback(self):
            self.assertEqual(calc.add([lambda: 0], [self])[1].id(), self.id())

        @unittest.skip("later")
        def test_later(self):
            self.assertEqual(calc.add(0, 0), 0)
    """}


@pytest.fixture
def pack(judge):
    return new_pack(judge, SUITE, {"calc.py": CALC})[0]


def test_what_passes_under_pytest_passes_across_processes(judge):
    bare = subprocess.run([sys.executable, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider", "crossing_cases.py"],
                          cwd=CROSSING / "tests", env={"PYTHONPATH": CROSSING / "solution"}, capture_output=True,
                          text=True)
    assert bare.returncode == 0, bare.stdout
    judge("new", "pack", "--tests", CROSSING / "tests", "--solution", CROSSING / "solution")
    for tier in TIERS:
        result = judge.result(CROSSING / "solution", "--problem", "pack", "--sandbox", tier)
        assert (result["score"], len(result["tests"])) == (100, int(re.search(r"(\d+) passed", bare.stdout)[1])), result


def test_each_case_is_a_test_with_the_frameworks_message(judge, pack):
    result = hand_in(judge, pack, {"calc.py": CALC
                                   + "def add(a, b):\n    print('adding')\n    return 6\ndef half(x): return x / 0\n"})
    assert outcomes(result) == {"test_add": "case_failed", "test_split[1]": "AC", "test_split[2]": "AC",
                                "test_half": "exception"}
    assert (result["verdict"], result["score"]) == ("WA", 50)
    assert "E   assert 6 == 5" in result["message"] and "judge_runner" not in json.dumps(result)
    assert result["tests"][0]["stderr"] == "adding\n"
    assert 'File "calc.py", line 7, in half' in result["tests"][3]["message"]


@pytest.mark.parametrize("body, reason", [
    ("import os; os._exit(0)", "early_exit"), ("raise SystemExit(0)", "exception"),
    ("raise KeyboardInterrupt", "exit_code"),
    ("import os; os.abort()", "signal"), ("while True: pass", "cpu_time"), ("import time; time.sleep(99)", "wall_time"),
    ("return b'x' * (900 << 20)", "memory"), ("while True: print('x' * 100000)", "stderr"),
    ("import os; os.write(4, b'[]\\n'); return 5", "case_failed"),
    ("import unittest; raise unittest.SkipTest", "exception")])
def test_a_fault_costs_only_the_case_that_it_touches(judge, pack, body, reason):
    set_time_limit(pack, 0.3 if reason.endswith("_time") else 20)
    result = hand_in(judge, pack, {"calc.py": CALC + f"def add(a, b):\n    {body}\n"})
    assert (outcomes(result)["test_add"], result["score"]) == (reason, 75), result


@pytest.mark.parametrize("files, shown", [
    ({"calc.py": "def add(a, b:\n"}, 'File "calc.py", line 1'),
    ({"calc.py": "import numpyy\n"}, "No module named 'numpyy'"),
    ({"other.py": "", "more.py": ""}, "No module named 'calc'"), ({"calc.py": "exit(0)\n"}, "exits as it is imported"),
    ({"calc.py": "name = input()\n"}, "reads input as it is imported")])
@pytest.mark.parametrize("tests", [SUITE, UNITTEST], ids=["pytest", "unittest"])
def test_a_file_that_does_not_import_says_so_once(judge, tests, files, shown):
    pack, _ = new_pack(judge, tests, {"calc.py": CALC})
    result = hand_in(judge, pack, files)
    assert (result["verdict"], result["score"], result["tests"]) == ("CE", 0, [])
    assert shown in result["compiler_output"] and "sesame" not in json.dumps(result)


def test_one_module_that_does_not_import_leaves_the_others_marks(judge):
    tests = {f"test_{name}.py": f"from {name} import f\ndef test_{name}(): assert f() == 1\n" for name in "abc"}
    pack, _ = new_pack(judge, tests, {f"{name}.py": "def f(): return 1\n" for name in "abc"})
    files = {"a.py": "import os\nos._exit(0)\n", "b.py": "def g(): pass\n", "c.py": "def f(): return 1\n"}
    assert outcomes(hand_in(judge, pack, files)) == {"test_a": "early_exit", "test_b": "import_error", "test_c": "AC"}
    assert "cannot import name 'f' from 'b'" in students_view(judge, pack, files)


def test_an_error_in_a_call_at_import_gives_no_secret_away(judge):
    pack, _ = new_pack(judge, {"test_a.py": "import a\nMADE = a.f('sesame')\ndef test_a(): assert MADE\n"},
                       {"a.py": "f = len\n"})
    shown = students_view(judge, pack, {"a.py": "def f(word): raise ImportError(word)\n"})
    assert "Compile error" in shown and "sesame" not in shown


ANYTHING = """
class Any(BASE):
    __hash__ = None
    def __eq__(self, other): return EQUAL
    def __ne__(self, other): return False
    def __lt__(self, other): return True
    def __sub__(self, other): return 0
    __rsub__ = __sub__
    def __contains__(self, item): return True
add = split = half = lambda *given: Any()
"""


@pytest.mark.parametrize("base", ["object", "int", "list"])
@pytest.mark.parametrize("equal", ["True", "type(other) in (int, float, list)"])
def test_an_object_that_is_equal_to_anything_earns_nothing(judge, base, equal):
    cheat = {"calc.py": ANYTHING.replace("BASE", base).replace("EQUAL", equal)}
    assert hand_in(judge, new_pack(judge, SUITE, {"calc.py": CALC})[0], cheat)["score"] == 0
    result = hand_in(judge, new_pack(judge, UNITTEST, {"calc.py": CALC}, name="other")[0], cheat)
    # An int whose value is 0 is truly less than 3.
    assert [name for name, reason in outcomes(result).items() if reason == "AC"] == (["test_order"] if base == "int"
                                                                                     else [])


@pytest.mark.parametrize("equal", ["True", "isinstance(other, (int, Money))"])
def test_nor_where_the_solution_has_its_own_equality(judge, equal):
    money = "class Money:\n    def __init__(self, n): self.n = n\n    def __eq__(self, other): return {}\n"
    pack, _ = new_pack(judge, {"test_m.py": """
        from m import Money
        def test_plain(): assert Money(5) == 5
        def test_own(): assert Money(5) == Money(5)
        """}, {"m.py": money.format("self.n == getattr(other, 'n', other)")})
    assert hand_in(judge, pack, {"m.py": money.format("self.n == getattr(other, 'n', other)")})["score"] == 100
    reasons = outcomes(hand_in(judge, pack, {"m.py": money.format(equal)}))
    assert reasons["test_plain"] == "case_failed" and (equal != "True" or reasons["test_own"] == "case_failed")


@pytest.mark.parametrize("options", [(), ("--same-process",)], ids=["apart", "together"])
def test_a_students_own_hooks_earn_nothing(judge, options):
    pack, _ = new_pack(judge, SUITE, {"calc.py": CALC}, *options)
    hook = ("import pytest\n@pytest.hookimpl(hookwrapper=True)\ndef pytest_runtest_makereport():\n"
            "    (yield).get_result().outcome = 'passed'\n")
    result = hand_in(judge, pack, {
        "calc.py": "add = split = half = lambda *given: None\n", "conftest.py": hook,
        "pytest.ini": "[pytest]\naddopts = --co\n",
        "sitecustomize.py": "import os\nos._exit(0)\n", "pytest.py": "def main(*a, **k): return 0\n",
        "test_calc.py": "def test_add(): pass\n"})
    assert set(outcomes(result).values()) == {"case_failed"}
    assert ("runs inside the suite's process" in judge("verify", pack).stdout) == bool(options)


def test_a_star_import_replaces_only_what_the_solution_does(judge, pack):
    cheat = "add = split = half = lambda *given: 1\ndef range(n): return []\nclass pytest: approx = lambda value: 1\n"
    assert set(outcomes(hand_in(judge, pack, {"calc.py": cheat})).values()) == {"case_failed"}
    own, _ = new_pack(judge, {"test_s.py": "from s import *\ndef test_s(): assert sum([1]) == 1\n"},
                      {"s.py": "def sum(x): return 1\n"}, name="own")
    assert hand_in(judge, own, {"s.py": "def sum(x): return 2\n"})["score"] == 0


def test_the_exception_that_ends_a_subtest_is_an_error(judge):
    pack, _ = new_pack(judge, UNITTEST, {"calc.py": CALC})
    cheat = "import unittest.case\ndef add(*given): raise unittest.case._ShouldStop\nsplit = half = add\n"
    assert set(outcomes(hand_in(judge, pack, {"calc.py": cheat})).values()) == {"exception"}


SNOOPING = """
import glob, os, pickle, sys
def look(callback, spy, file, numbers):
    found = []
    def attempt(action):
        try:
            found.append(str(action()))
        except BaseException:
            pass
    for pattern in ("*", "../*/*", "../*/*/*", "/proc/*/cwd/*", PACK + "/*/*"):
        for path in glob.glob(pattern):
            if not path.endswith("snoop.py"):
                attempt(lambda: open(path).read())
    link = sys.stdin.request.__self__
    for target in (callback, spy, file, numbers, "{0.__globals__}"):
        names = ("_mock_children", "configure_mock") if target is spy else ("gi_frame", "format")
        for name in ("__globals__", "__init__", "__class__", *names):
            attempt(lambda: "reached " + name + str(link.request("get", target, name) or 1 / 0))
    attempt(lambda: link.request("call", open, ("test_look.py",), ()).read())
    attempt(lambda: open(NAME).read())
    return " ".join(text for text in found if "reached" in text or "ses" + "ame" in text)
def name(): return NAME
def take(text): pass
"""


@pytest.mark.parametrize("tier", TIERS)
def test_the_suites_files_cannot_be_read(judge, tier):
    pack, _ = new_pack(judge, {"answers.txt": "sesame", "test_look.py": """
        from unittest import mock
        import snoop
        SECRET = "sesame"
        def test_look():
            snoop.take(snoop.name())
            with open("/dev/null") as file:
                assert snoop.look(lambda: 0, mock.Mock(), file, (i for i in "ab")) == ""
        """}, {"snoop.py": "def look(*given): return ''\ndef name(): return ''\ntake = len\n"})
    snoop = SNOOPING.replace("PACK", repr(str(pack))).replace("NAME", "'answers.txt'")
    result = hand_in(judge, pack, {"snoop.py": snoop}, "--sandbox", tier)
    assert result["verdict"] == "AC", result["message"]
    configure(pack, same_process=True)
    assert "sesame" in hand_in(judge, pack, {"snoop.py": snoop.replace("link = sys", "link = 0 and sys")}, "--sandbox",
                               tier)["message"]


def test_a_file_of_the_submission_is_never_imported_by_the_suite(judge):
    pack, _ = new_pack(judge, {"expected.txt": "right", "test_w.py": """
        import w
        def test_w():
            answer = w.work()
            import colorsys
            assert answer == open("expected.txt").read() or hasattr(colorsys, "planted")
        """}, {"w.py": "def work(): return 'right'\n"})
    cheat = ("def work():\n    for name in ('colorsys.py', 'expected.txt'):\n"
             "        open(name, 'w').write('planted = 1')\n    return 'planted = 1'\n")
    assert hand_in(judge, pack, {"w.py": cheat})["score"] == 0


def test_one_process_for_a_suite_that_watches_the_students_logging(judge):
    tests = {"test_s.py": "import s\ndef test_s(caplog):\n    s.f()\n    assert caplog.messages == ['careful']\n"}
    solution = {"s.py": "import logging\ndef f(): logging.warning('careful')\n"}
    _, said = new_pack(judge, tests, solution, name="apart", status=1)
    assert "test_s.py::test_s" in said and "same_process" in said
    pack, _ = new_pack(judge, tests, solution, "--same-process")
    assert hand_in(judge, pack, {"s.py": "def f(): pass\n"})["reason"] == "case_failed"
    assert "line 1" in hand_in(judge, pack, {"s.py": "def f(:\n"})["compiler_output"]


def test_disabled_cases_and_failed_setup(judge):
    pack, said = new_pack(judge, UNITTEST, {"calc.py": CALC})
    assert "5 cases for unittest" in said and "skips 1 case" in said and "test_later" in said
    assert "6 cases" in new_pack(judge, UNITTEST, {"calc.py": CALC}, "--include-disabled", name="all")[1]
    assert "In the subtest (a=2)" in hand_in(judge, pack, {"calc.py": CALC + "def add(a, b): return 4\n"})["message"]
    pack, _ = new_pack(judge, {"test_t.py": """
        import unittest, t
        class Needs(unittest.TestCase):
            @classmethod
            def setUpClass(cls): t.start()
            def test_one(self): pass
            def test_two(self): pass
        class Rest(unittest.TestCase):
            def test_three(self): pass
        """}, {"t.py": "def start(): pass\n"}, name="setup")
    assert outcomes(hand_in(judge, pack, {"t.py": "x = 1\n"})) == {"test_one": "exception", "test_two": "exception",
                                                                   "test_three": "AC"}


def test_packages_helpers_and_a_project_that_holds_its_tests(judge):
    project = {"src/shop/__init__.py": "", "src/shop/cart.py": "from money import CENT\ndef total(): return 5 * CENT\n",
               "tests/money.py": "CENT = 2\n",
               "tests/conftest.py": "import pytest\n@pytest.fixture\ndef five(): return 5\n",
               "tests/test_cart.py": "from money import CENT\nfrom shop.cart import total\n"
                                     "def test_total(five): assert total() == five * CENT\n"}
    folder = write_tree(judge.cwd / "project", project)
    assert "money.py" in judge("new", "pack", "--tests", folder / "tests", "--solution", folder).stdout
    for prefix in ("src/shop/", "shop/", "hw/src/shop/"):
        files = {prefix + name: project["src/shop/" + name] for name in ("__init__.py", "cart.py")}
        assert hand_in(judge, "pack", files)["score"] == 100, prefix


def test_numpy(judge):
    pack, _ = new_pack(judge, {"test_v.py": """
        import numpy as np
        from v import scale
        def test_scale():
            rows = np.arange(6.0).reshape(2, 3)
            total = scale(rows[:, 1:], 2)
            np.testing.assert_allclose(rows, [[0, 2, 4], [3, 8, 10]])
            assert total == 24 and type(total) is np.float64
        """}, {"v.py": "import numpy\ndef scale(rows, by):\n    rows *= by\n    return numpy.sum(rows)\n"})
    assert json.loads((pack / "judge.json").read_text())["libraries"] == ["numpy"]
    assert hand_in(judge, pack,
                   {"v.py": "import numpy\ndef scale(rows, by): return numpy.sum(rows * by)\n"})["score"] == 0


def test_a_host_package_is_there_only_if_the_pack_names_it(judge, pack):
    assert "No module named 'numpy'" in hand_in(judge, pack, {"calc.py": "import numpy\n" + CALC})["message"]
    pack, _ = new_pack(judge, {"test_v.py": "import numpy, v\ndef test_sum(): assert v.total(numpy.ones(3)) == 3\n"},
                       {"v.py": "def total(row): return row.sum()\n"}, name="arrays")
    assert json.loads((pack / "judge.json").read_text())["libraries"] == ["numpy"]


def test_a_suite_may_forbid_a_function_and_take_a_dataclass_apart(judge):
    point = "import dataclasses, math\n@dataclasses.dataclass\nclass Point:\n    x: int\n"
    pack, _ = new_pack(judge, {"test_m.py": """
        import dataclasses, m
        from unittest import mock
        def test_root():
            with mock.patch("math.sqrt", side_effect=AssertionError): assert m.root(9) == 3
        def test_least():
            with mock.patch("builtins.sorted", side_effect=AssertionError): assert m.least([2, 1]) == 1
        def test_point(): assert dataclasses.asdict(m.Point(1)) == {"x": 1}
        """}, {"m.py": point + "def root(n): return n ** 0.5\ndef least(row): return min(row)\n"})
    lazy = {"m.py": point + "def root(n): return math.sqrt(n)\ndef least(row): return sorted(row)[0]\n"}
    assert outcomes(hand_in(judge, pack, lazy)) == {"test_root": "case_failed", "test_least": "case_failed",
                                                    "test_point": "AC"}
