"""What a pack's own oracle may write, its helpers, playing against it, and the built-in oracles' parameters."""
import json
import re
import shutil

import pytest

from harness import ROOT, write_tree
from packs import outcome, writing_pack

GUIDE_FILES = dict(re.findall(r"^`(\S+)`:\n\n```\w+\n(.*?)```", (ROOT / "docs/authoring.md").read_text(), re.S | re.M))


def test_the_guides_game_is_short_and_works(judge, tmp_path):
    assert len(GUIDE_FILES) == 5 and sum(text.count("\n") for text in GUIDE_FILES.values()) < 100
    judge("new", "treasure", "--interactive")
    for folder in ("data", "submissions"):
        shutil.rmtree(tmp_path / "treasure" / folder)
    write_tree(tmp_path / "treasure", GUIDE_FILES)
    judge("generate", "./treasure")
    judge("verify", "./treasure")
    right = "treasure/submissions/accepted/corners.py", "--problem=./treasure"
    result = judge.result(*right)
    assert result["score"] == 100
    assert result["tests"][0]["scene"]["frames"][-1]["grid"][2][4] == "X"
    judge("stress", *right, "--seconds=1", "--seed=1")
    judge("play", "./treasure", input="1 1\n3 5\n")
    assert "count from 1" in judge("play", "./treasure", input="0 0\n", status=1).stdout


@pytest.mark.parametrize("language", ["python", "cpp"])
def test_both_helpers_rule_alike(judge, tmp_path, language):
    judge("new", "guess", "--interactive", "--language", language)
    judge("verify", "./guess")
    write_tree(tmp_path, {"case.in": "100 30\n"})
    for typed, status, shown in [
            ("50\r\n\n  25 \n30", 0, "100\nLOWER\nHIGHER\nCORRECT\n"), ("", 1, "WA (early_exit)"),
            ("1 2\n", 1, "WA (protocol)"), ('"\\\x01\u00e9\n', 1, "WA (protocol)"), ("9" * 30, 1, "WA (protocol)"),
            ("101\n", 1, "Guess only numbers from 1 to N."), ("1\n" * 41, 1, "WA (over_budget)")]:
        assert shown in judge("play", "./guess", "--input=case.in", input=typed, status=status).stdout


def test_play_takes_a_seed_and_refuses_what_cannot_be_played(judge, tmp_path):
    judge("new", "guess", "--interactive")
    judge("new", "largest")
    counting = "".join(f"{guess}\n" for guess in range(1, 21))
    assert len({judge("play", "./guess", "--seed", seed, input=counting).stdout for seed in range(1, 4)}) > 1
    write_tree(tmp_path, {"bad.in": "5 9\n"})
    assert "validate.py" in judge("play", "./guess", "--input=bad.in", input="", status=2).stderr
    assert "no dialogue" in judge("play", "./largest", input="", status=2).stderr


@pytest.fixture
def work(tmp_path):
    return write_tree(tmp_path, {"class/ada/main.py": "print(1)\n"})


@pytest.mark.parametrize("kind", ["interactive", "pass-fail"])
def test_of_a_secret_test_a_student_gets_the_reason_and_the_hint_alone(cold_judge, work, kind):
    writing_pack(work / "pack", kind=kind, files={
        "reason.txt": "\ufeffhit_wall\r\n", "hint.txt": "Look first.\r\n", "teammessage.txt": "SPOILER",
        "judgemessage.txt": "SPOILER", "frames.jsonl": '{"heard": 0, "grid": ["SPOILER"]}', "teamimage.svg": "<svg/>"})
    shown = cold_judge("run", "class/ada", "--problem=./pack", "--gradescope=scope.json", status=1).stdout
    result = cold_judge.result("class/ada", "--problem=./pack")
    assert (*outcome(result), result["hint"]) == ("WA", "hit_wall", "Look first.")
    assert result["tests"][0]["cached"] and result["tests"][0]["hint"] == "Look first." in shown
    cold_judge("grade", "class", "--problem=./pack", "--out=out")
    for name in ("scope.json", "out/feedback/ada.html"):
        text = (work / name).read_text()
        assert "Look first." in text and "hit_wall" in text and "SPOILER" not in text and "PHN2Zy8+" not in text
    assert "SPOILER" in (work / "out/staff/ada.html").read_text()


def test_a_crash_outranks_the_oracles_reason_and_hint(judge, work):
    write_tree(writing_pack(work / "pack", {}), {"output_validator/oracle.py": """
        import sys
        for name in "reason.txt", "hint.txt":
            open(sys.argv[3] + "/" + name, "w").write("well_done")
        sys.exit(42)
        """})
    write_tree(work, {"crash.py": "import sys\nsys.stdin.read()\n1 / 0\n"})
    result = judge.result("crash.py", "--problem=./pack")
    assert outcome(result) == ("RTE", "exit_code") and "well_done" not in json.dumps(result)


@pytest.mark.parametrize("name, text, fix", [
    ("reason.txt", "two words", "one word"),
    ("reason.txt", "host_error", "another word"),
    ("hint.txt", "x" * 5000, "shorten"),
    ("hint.txt", "a\0b", "plain text"),
    ("frames.jsonl", '{"heard": 0}\n<script>', "frames.jsonl:2"),
    ("frames.jsonl", '{"heard": 0, "colors": {"x": "url(x)"}}', "The colors are"),
], ids=["words", "judges_own", "long", "nul", "markup", "color"])
def test_bad_feedback_is_the_packs_error(judge, work, name, text, fix):
    writing_pack(work / "pack", {name: text})
    result = judge.result("class/ada", "--problem=./pack")
    assert result["verdict"] == "JE"
    assert all(words in result["message"] for words in ("output_validator", name, fix)), result["message"]


def with_parameters(judge, pack, parameters):
    if not (judge.cwd / "mine").exists():
        judge("new", "mine", "--from", pack, "--seed=1")
    file = judge.cwd / "mine/judge.json"
    file.write_text(json.dumps({**json.loads(file.read_text()), "parameters": parameters}))


def test_the_mouses_budgets_are_parameters(judge, tmp_path):
    write_tree(tmp_path, {"maze.txt": "SC\n", "bumps.py": """
        for line in ["MOVE N"] * 5 + ["MOVE E", "SNIFF", "FOUND"]:
            input()
            print(line)
        """})
    for parameters, verdict, reason, score in [
            ({}, "AC", "", 100),
            ({"moves_per_cell": 5, "spare_moves": 0, "full_marks_moves_per_cell": 1}, "AC", "many_moves", 75),
            ({"moves_per_cell": 2, "spare_moves": 1}, "WA", "move_budget", 0)]:
        with_parameters(judge, "mouse", parameters)
        result = judge.result("bumps.py", "--problem=./mine", "--input=maze.txt")
        assert (*outcome(result), result["score"]) == (verdict, reason, score)
    with_parameters(judge, "mouse", {"moves": 5})
    assert "moves_per_cell" in judge.result("bumps.py", "--problem=./mine")["message"]


def test_next_terms_prolog_puzzle_needs_only_parameters(judge, tmp_path):
    with_parameters(judge, "foxhen", {"part2": {"query": "cross(4, 3, Path)", "foxes": 4, "hens": 4, "seats": 3}})
    source = """
        safe(N, F, H) :- (H =:= 0 -> true ; H >= F), (H =:= N -> true ; N - H >= N - F).
        go(_, _, [0,0,0], _, [[0,0,0]]) :- !.
        go(N, Seats, [F,H,B], Seen, [[F,H,B]|Rest]) :-
            between(0, Seats, X), between(0, Seats, Y), X + Y > 0, X + Y =< Seats,
            B2 is 1 - B, F2 is F + (B2 - B) * X, H2 is H + (B2 - B) * Y, between(0, N, F2), between(0, N, H2),
            safe(N, F2, H2), \\+ member([F2,H2,B2], Seen), go(N, Seats, [F2,H2,B2], [[F2,H2,B2]|Seen], Rest).
        cross(N, Seats, Path) :- go(N, Seats, [N,N,1], [[N,N,1]], Path).
        """
    write_tree(tmp_path, {"new/foxhen.db": source, "first/foxhen.db": source.replace("Path).", "Path), !.")})
    for work, expected in [("new", ("AC", "")), ("first", ("WA", "missing_solution")),
                           (ROOT / "submissions/foxhen/accepted/depth_first", ("RTE", "missing_predicate"))]:
        assert outcome(judge.result(work, "--problem=./mine", "--group=part2")) == expected
