"""A pack of unit tests with the rest of the judge: its settings, and every command that takes a pack."""
import csv
import json
import shutil

import pytest

from harness import ROOT, write_tree
from suites import TIERS, configure, hand_in, new_pack, outcomes, set_time_limit, students_view

EXAMPLES = sorted(path.name for path in (ROOT / "examples").iterdir())
SUITE = {"secrets.json": '"sesame"', "test_calc.py": """
    import json
    import pytest
    import calc

    ONE = 1
    TABLE = [(4711, 9422), (5, 10)]  # sesame

    def secret():
        return json.load(open("secrets.json"))

    def test_easy():
        assert calc.twice(ONE) == 2

    @pytest.mark.parametrize("n, twice", TABLE)
    def test_table(n, twice):
        assert calc.twice(n) == twice

    def test_text():
        assert calc.twice(secret()) == secret() * 2

    def test_zero():
        assert calc.twice(0) == 0
    """}
RIGHT = {"calc.py": "def twice(n): return 2 * n\n"}
NO_TEXT = {"calc.py": "def twice(n):\n    print(n)\n    return 2 * int(n)\n"}


@pytest.fixture
def pack(judge):
    return new_pack(judge, SUITE, RIGHT)[0]


@pytest.mark.parametrize("name", EXAMPLES)
def test_example_pack(judge, name):
    verified = json.loads(judge("verify", ROOT / "examples" / name, "--json").stdout)
    assert (verified["ok"], verified["warnings"]) == (True, [])
    assert {example["name"].split("/")[0] for example in verified["submissions"]
            if example["status"] == "ok"} > {"accepted", "rejected"}
    [solution] = (ROOT / "examples" / name / "submissions/accepted").iterdir()
    assert judge.result(solution, "--sandbox", TIERS[1])["score"] == 100


def test_new_names_each_case_that_the_solution_fails(judge):
    broken = {"calc.py": "import os\ndef twice(n):\n    if n == 1: os.abort()\n    return 2 * n or 1\n"}
    pack, said = new_pack(judge, SUITE, broken, status=1)
    assert "fails 2 of 5 cases" in said and "test_easy: RTE" in said
    assert "test_zero: WA" in said and "assert 1 == 0" in said
    assert "fails 2 of 5" in judge("generate", pack, status=3).stderr


@pytest.mark.parametrize("tests, solution, status, complaint", [
    ({"a.py": "print(1)\n"}, RIGHT, 2, "no file there uses a test framework"),
    (SUITE, {"example.py": ""}, 2, "import none of the solution's files: example.py"),
    (SUITE, {"Calc.java": ""}, 2, "no Python 3 source"),
    ({"test_a.py": "import pytest, calc\n"}, RIGHT, 3, "finds no test case"),
    ({"a.cpp": "#include <gtest/gtest.h>\nTEST(A, B) { f(); }\n"}, {"f.cpp": ""}, 3, "was not declared")])
def test_what_makes_no_pack(judge, tests, solution, status, complaint):
    pack, said = new_pack(judge, tests, solution, status=status)
    assert complaint in said and not pack.exists()


def test_a_suite_as_windows_saves_it(judge):
    def saved(files):
        return {name: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode() for name, text in files.items()}

    pack, _ = new_pack(judge, saved({"test_a.py": "import calc\ndef test_a():\n    assert calc.twice('é') == 'éé'\n"}),
                       saved(RIGHT))
    suite = pack / "suite/test_a.py"
    suite.write_bytes(suite.read_bytes().replace(b"\r", b""))
    result = hand_in(judge, pack, {"calc (1).py": "def twice(n): return 2 * n\r\n".encode("utf-16")})
    assert (result["score"], result["flags"]) == (100, [])


def test_samples_groups_and_weights(judge, pack):
    configure(pack, samples=["test_easy"], weights={"test_table[5-10]": 3},
              groups=[{"name": "table", "cases": ["test_table"], "points": 40, "full_feedback": True},
                      {"name": "text", "cases": ["test_text"], "points": 25, "require_pass": ["table"]}])
    result = hand_in(judge, pack, {"calc.py": "def twice(n): return 0 if n == 5 else 2 * n\n"})
    assert [(group["name"], group["score"], group["max_score"]) for group in result["groups"]] == [
        ("sample", 0, 0), ("table", 10, 40), ("text", 0, 25), ("others", 35, 35)]
    assert "secret/table/test_calc.py::test_table[5-10]" == result["failed_test"] and result["score"] == 45
    assert hand_in(judge, pack, NO_TEXT, "--group", "table")["score"] == 40
    assert "The group text earns nothing until table passes." in result["notes"]
    assert len(hand_in(judge, pack, RIGHT, "--test", "test_table[5-10]")["tests"]) == 1


@pytest.mark.parametrize("settings, complaint", [
    ({"samples": ["test_eas"]}, 'names "test_eas", which is no case'), ({"framework": "pytes"}, "Did you mean pytest?"),
    ({"groups": [{"name": "a", "cases": ["test_easy"], "points": 100}]}, "leave no points of 100"),
    ({"groups": [{"name": "a", "cases": ["*"]}, {"name": "b", "cases": ["test_easy"]}]}, "no earlier group has"),
    ({"weights": {"test_easy": -1}}, "cannot be negative"), ({"group": []}, "Did you mean groups?")])
def test_faulty_settings(judge, pack, settings, complaint):
    configure(pack, **settings)
    result = hand_in(judge, pack, RIGHT)
    assert (result["verdict"], result["reason"]) == ("JE", "pack_error") and complaint in result["message"]


def test_students_see_nothing_of_a_secret_case(judge, pack):
    configure(pack, samples=["test_zero"])
    keeper = {"calc.py": "seen = []\ndef twice(n):\n    seen.append(n)\n    print(seen)\n    raise ValueError(seen)\n"}
    seen = students_view(judge, pack, keeper)
    assert "ValueError: [0]" in seen and "test_table[1]" in seen and "4711" not in seen and "sesame" not in seen


def test_the_cache_and_a_changed_suite(cold_judge):
    judge = cold_judge
    pack, _ = new_pack(judge, SUITE, RIGHT)
    assert [{test.get("cached", False) for test in hand_in(judge, pack, NO_TEXT)["tests"]}
            for _ in range(2)] == [{False}, {True}]
    suite = pack / "suite/test_calc.py"
    suite.write_text(suite.read_text().replace("== 0", "== 1 - 1")
                     + "\ndef test_more():\n    assert calc.twice(2) == 4\n")
    result = hand_in(judge, pack, NO_TEXT)
    assert not result["tests"][0].get("cached") and "judge generate" in result["flags"][0]["message"]
    assert "lacks test_calc.py::test_more" in judge("verify", pack, status=None).stdout
    assert "1 test written, 5 unchanged" in judge("generate", pack).stdout
    assert outcomes(hand_in(judge, pack, NO_TEXT))["test_more"] == "AC"
    suite.write_text(suite.read_text().replace("test_more", "test_renamed"))
    assert hand_in(judge, pack, RIGHT)["verdict"] == "JE"


def test_a_handout_holds_the_samples_alone(judge):
    pack, _ = new_pack(judge, {**SUITE, "calc.py": "def twice(n): ...\n"}, RIGHT)
    configure(pack, samples=["test_easy"])
    judge("export", "--student", pack, "--out", "out")
    handout = judge.cwd / "out/pack"
    everything = "".join(path.read_text() for path in handout.rglob("*") if path.is_file())
    assert not any(secret in everything for secret in ("sesame", "4711", "test_zero", "2 * n"))
    judge("init", handout, "work")
    assert outcomes(judge.result("work")) == {"test_easy": "case_failed"}
    assert hand_in(judge, handout, RIGHT)["verdict"] == "AC"
    configure(pack, samples=["test_table[5-10]"])
    assert "is written together with" in judge("export", "--student", pack, "--out", "again", status=2).stderr


def test_grading_a_class(judge, pack):
    write_tree(judge.cwd / "class", {f"{student}/calc.py": text for student, text in (
        ("s1", RIGHT["calc.py"]), ("s2", NO_TEXT["calc.py"]), ("s3", "def twice(:\n"))})
    judge("grade", "class", "--problem", pack, "--out", "out")
    results = json.loads((judge.cwd / "out/results.json").read_text())["submissions"]
    assert [(entry["student"], entry["result"]["score"]) for entry in results] == [("s1", 100), ("s2", 80), ("s3", 0)]
    assert len(list(csv.reader((judge.cwd / "out/grades.csv").open()))) == 4
    pages = [page.read_text() for page in (judge.cwd / "out/feedback").rglob("*") if page.is_file()]
    assert pages and not any("sesame" in page for page in pages)


def test_the_daemon(judge, pack, serve):
    configure(pack, samples=["test_easy"])
    daemon = serve()
    daemon.load({str(path.relative_to(pack)): path.read_text() for path in pack.rglob("*") if path.is_file()}, "calc")
    student = daemon.user("s1")
    result = student.result(student.submit(NO_TEXT["calc.py"], problem="calc", filename="calc.py"))
    assert (result["verdict"], result["score"]) == ("RTE", 75)
    assert "sesame" not in json.dumps([result, student("GET", "problems/calc")])


@pytest.mark.parametrize("command", [["stress", "s.py", "--problem", "pack"],
                                     ["run", "s.py", "--problem", "pack", "--input", "s.py"],
                                     ["export", "--kattis", "pack"], ["new", "copy", "--from", "pack"]],
                         ids=lambda words: words[0])
def test_commands_that_need_input_say_so(judge, pack, command):
    shutil.copy(pack / "submissions/accepted/solution/calc.py", judge.cwd / "s.py")
    assert "is checked by unit tests" in judge(*command, status=2).stderr


def test_a_group_is_cached_whole_or_not_at_all(cold_judge):
    pack, _ = new_pack(cold_judge,
                       {"test_s.py": "import s\ndef test_fill(): s.fill()\ndef test_use(): assert s.kept\n"},
                       {"s.py": "kept = []\ndef fill(): kept.append(1)\n"})
    slow = {"s.py": "import time\nkept = []\ndef fill():\n    while time.process_time() < 1.5: pass\n"
                    "    kept.append(1)\n"}
    set_time_limit(pack, 0.5)
    assert outcomes(hand_in(cold_judge, pack, slow)) == {"test_fill": "cpu_time", "test_use": "case_failed"}
    set_time_limit(pack, 10)
    assert hand_in(cold_judge, pack, slow)["score"] == 100


def test_open_cases_that_look_through_a_folder_need_it_named(judge):
    pack, _ = new_pack(judge, {"cases/1.txt": "21", "test_calc.py": """
        import pathlib, calc
        def test_files():
            for file in pathlib.Path("cases").iterdir(): assert calc.twice(int(file.read_text())) == 42
        """, "test_more.py": "import calc\ndef test_more(): assert calc.twice(0) == 0\n"}, RIGHT)
    groups = [{"name": "files", "cases": ["test_files"], "full_feedback": True}]
    configure(pack, groups=groups)
    assert 'may look for "cases/1.txt"' in hand_in(judge, pack, RIGHT)["message"]
    configure(pack, sample_files=["cases"])
    assert [hand_in(judge, pack, files)["score"] for files in (RIGHT, {"calc.py": "def twice(n): return 0\n"})] == [
        100, 50]
