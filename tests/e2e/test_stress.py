"""`judge stress`."""
import json
import re
import shlex

import pytest

from harness import ROOT, write_tree
from packs import SECOND_LARGEST, batch_pack, metadata, second_largest_pack

EXAMPLES = ROOT / "submissions"
DROPS_REPEATS = "input()\nprint(sorted({0, *map(int, input().split())})[-2])\n"
SHALLOW_MOUSE = """
    input()
    seen = set()
    def search(row, col, depth):
        seen.add((row, col))
        if input("SNIFF\\n") == "YES":
            raise SystemExit(print("FOUND"))
        for way, back, down, right in ("N", "S", -1, 0), ("E", "W", 0, 1), ("S", "N", 1, 0), ("W", "E", 0, -1):
            if depth < 5 and (row + down, col + right) not in seen and input(f"MOVE {way}\\n") == "OK":
                search(row + down, col + right, depth + 1)
                input(f"MOVE {back}\\n")
    search(0, 0, 0)
    print("NONE")
    """


def stress(judge, *args, status=1, seed=1, seconds=120):
    return json.loads(judge("stress", *args, "--seed", seed, "--seconds", seconds, "--json", status=status).stdout)


def repeated(judge, found, *args):
    """The verdict and reason of `judge run` on the text of the case alone."""
    (judge.cwd / "found.txt").write_text(found["input"])
    result = judge.result(*args, "--input", "found.txt")
    return result["verdict"], result["reason"]


@pytest.fixture
def work(tmp_path):
    second_largest_pack(tmp_path / "second")
    return write_tree(tmp_path, {"wrong.py": DROPS_REPEATS, "right.py": SECOND_LARGEST, "mouse.py": SHALLOW_MOUSE})


def test_a_shallow_mouse_gets_a_maze_just_too_deep(judge, work):
    found = stress(judge, "mouse.py", "--problem=mouse", "--html=page.html")["found"]
    assert repeated(judge, found, "mouse.py", "--problem=mouse") == ("WA", "gave_up") == (
        found["verdict"], found["reason"])
    assert re.search(r"reachable +7 of 7 cells", judge("maze", "check", "found.txt").stdout)
    assert '"kind":"mouse"' in (work / "page.html").read_text()


def test_a_generated_maze_is_shrunk_by_the_oracle(judge, work):
    judge("new", "mine", "--from=mouse", "--seed=1")
    write_tree(work / "mine/generators", {
        "generators.yaml": "data: {fuzz: {data: {hall: hall.py}}}",
        "hall.py": "print('S' + '\\n'.join(['.' * 9] * 9)[1:], end='\\r\\n')"})
    repeated(judge, stress(judge, "mouse.py", "--problem=./mine")["found"], "mouse.py", "--problem=mouse")
    assert re.search(r"reachable +7 of 7 cells", judge("maze", "check", "found.txt").stdout)


@pytest.mark.parametrize("example", [
    "river/wrong_answer/two_seats_only.py", "tiles/wrong_answer/moves_the_tile.py",
    "foxhen/wrong_answer/left_bank_only", "tileboard/wrong_answer/fixed_seed"])
def test_each_built_in_oracle_gives_a_case_that_fails_again(judge, example):
    found = stress(judge, EXAMPLES / example)["found"]
    assert found["smallest"] and len(found["input"]) < 60
    assert repeated(judge, found, EXAMPLES / example) == ("WA", found["reason"])


@pytest.mark.parametrize("example", [
    "mouse/accepted/iterative.c", "river/accepted/backtrack.c", "tiles/accepted/ida_star.c",
    "foxhen/accepted/depth_first", "tileboard/accepted/empties_the_list"])
def test_a_right_program_fails_no_case(judge, example):
    report = stress(judge, EXAMPLES / example, seconds=1, status=0)
    assert report["found"] is None and report["cases"] > 0


def test_400_numbers_shrink_to_two_without_any_data(judge, work):
    found = stress(judge, "wrong.py", "--problem=./second")["found"]
    assert (found["input"], found["answer"]) == ("2\n1 1\n", "1\n")
    assert repeated(judge, found, "wrong.py", "--problem=./second") == ("WA", "wrong_output")
    assert not (work / "second/data").exists()
    assert stress(judge, "right.py", "--problem=./second", seconds=1, status=0)["found"] is None


def test_without_a_validator_only_arguments_are_lowered_and_a_seed_repeats(judge, work):
    second_largest_pack(work / "lax", {"input_validators/validate.py": None})
    first, second = (stress(judge, "wrong.py", "--problem=./lax", jobs, seed=3)["found"] for jobs in ("-j1", "-j4"))
    assert first["input"] == second["input"] and first["generator"] == second["generator"]
    size, *numbers = first["input"].split()
    assert int(size) == len(numbers) == int(first["generator"].split()[1]) < 10


def test_the_printed_command_repeats_the_failure(judge, work):
    shown = judge("stress", "wrong.py", "--problem=./second", "--seconds=120", "--save=my case.in", status=1).stdout
    command = shlex.split(re.search(r"judge (run .*)", shown)[1])
    assert "my case.in" in command and "Wrong answer" in judge(*command, status=1).stdout
    assert "already exists" in judge("stress", "wrong.py", "--problem=./second", "--save=my case.in", status=2).stderr


def test_a_smaller_case_must_fail_in_the_same_way(judge, work):
    write_tree(work, {"two.py": "n = int(input())\nassert n > 3\nprint(0)\n"})
    found = stress(judge, "two.py", "--problem=./second")["found"]
    assert (found["verdict"], found["input"]) == ("WA", "4\n1 1 1 1\n")


def test_a_generator_that_never_ends_on_lower_numbers_is_passed_over(judge, work):
    pick = (work / "second/generators/pick.py").read_text()
    write_tree(work, {"second/generators/pick.py": pick + "while most < 300:\n    pass\n",
                      "second/problem.yaml": metadata() + "  validation_time: 100000\n"})
    assert stress(judge, "wrong.py", "--problem=./second")["found"]["input"] == "2\n1 1\n"


def test_a_packs_own_oracle_gives_its_reason_and_hint(judge):
    judge("new", "guess", "--interactive")
    arguments = "guess/submissions/wrong_answer/counting.py", "--problem=./guess"
    found = stress(judge, *arguments)["found"]
    assert (found["reason"], found["input"].split()[1]) == ("over_budget", "41")
    assert "half" in found["result"]["hint"]
    assert repeated(judge, found, *arguments) == ("WA", "over_budget")


def test_a_handout_can_be_stressed_but_cannot_make_the_secret_tests(judge, work):
    write_tree(work / "second", {"data/sample/1.in": "2\n1 2\n", "data/sample/1.ans": "1\n",
                                 "slow.py": "# slow\n" + SECOND_LARGEST, "generators/generators.yaml": """
        random_salt: pepper
        data: {secret: {data: {a: {generate: 'pick.py 400 300 {seed}', yaml: {description: pepper}}}}}
        """})
    judge("generate", "./second")
    judge("export", "--student", "./second", "--generators", "--solution=slow.py", "--out=with")
    texts = [path.read_text() for path in (work / "with").rglob("*") if path.is_file()]
    assert not any("pepper" in text or text in (SECOND_LARGEST, (work / "second/data/secret/a.in").read_text())
                   for text in texts)
    assert stress(judge, "wrong.py", "--problem=with/second")["found"]["input"] == "2\n1 1\n"

    judge("export", "--student", "./second", "--out=without")
    assert "--generators" in judge("stress", "wrong.py", "--problem=without/second", status=2).stderr
    write_tree(work / "second", {"generators/generators.yaml": "data: {secret: {data: {a: 'pick.py 9 9 {seed}'}}}"})
    assert "random_salt" in judge("export", "--student", "./second", "--generators", status=2).stderr


@pytest.mark.parametrize("files, status, cause", [
    ({"submissions/accepted/sorts.py": None}, 2, "no accepted solution"),
    ({"generators/pick.py": "1 / 0"}, 3, "ZeroDivisionError"),
    ({"submissions/accepted/sorts.py": "1 / 0"}, 3, "sorts.py"),
])
def test_a_pack_that_makes_no_usable_case_is_never_taken_for_a_pass(judge, work, files, status, cause):
    second_largest_pack(work / "broken", files)
    assert cause in judge("stress", "wrong.py", "--problem=./broken", "--seconds=1", status=status).stderr


def test_bad_requests_name_their_cause(judge, work):
    batch_pack(work / "plain", {"secret/1": ("1", "1")})
    write_tree(work, {"bad.c": "int main( {"})
    for arguments, cause in [(["wrong.py", "--problem=./plain"], "generators.yaml"),
                             (["bad.c", "--problem=mouse"], "bad.c:1"),
                             (["mouse.py", "--problem=mouse", "--seconds=0"], "--seconds"),
                             (["mouse.py", "--problem=mouse", "--html=mouse.py"], "--html")]:
        assert cause in judge("stress", *arguments, status=2).stderr
