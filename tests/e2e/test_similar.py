"""`judge similar`, on the example solutions as a class."""
import json
import re
import shutil

import pytest

from harness import ROOT, write_tree

TILES = ROOT / "submissions" / "tiles" / "accepted"
A_STAR = (TILES / "a_star.py").read_text()
BOTH_ENDS = (TILES / "both_ends.py").read_text()
GRID = (ROOT / "submissions/tileboard/accepted/shuffle/boardtypes.py").read_text()


def renamed(code):
    return re.sub(r"\b(side|board|frontier|solve|parity|estimate|path)\b", r"my_\1", code)


@pytest.fixture
def roll(tmp_path):
    return write_tree(tmp_path / "class", {
        "student01/tiles.py": A_STAR, "student02.py": BOTH_ENDS, "student03/src/Solver.py": renamed(A_STAR),
        "student04/tiles.py": GRID, ".DS_Store": b"\0\0"})


def similar(judge, *args):
    return json.loads(judge("similar", *args, "--json", status=0).stdout)


def scores(report):
    return {(pair["a"], pair["b"]): pair["similarity"] for pair in report["pairs"]}


def test_a_renamed_copy_comes_first_and_honest_work_far_behind(judge, roll):
    report = similar(judge, "class")
    first, *rest = report["pairs"]
    assert (first["a"], first["b"], first["similarity"]) == ("class/student01", "class/student03", 1)
    assert {match["b"]["file"] for match in first["matches"]} == {"Solver.py"}
    assert rest and all(pair["similarity"] < 0.3 for pair in rest)
    assert (report["compared"], report["skipped"]) == (4, [])


def test_the_terminal_and_the_page(judge, roll, tmp_path):
    assert "100%  class/student01  class/student03" in judge("similar", "class", "--html", "s.html").stdout
    assert "def my_solve(" in (tmp_path / "s.html").read_text()


def test_an_archive_with_a_corrupt_entry(judge, roll, tmp_path):
    (roll / "student05.zip").write_bytes(b"PK\3\4 cut short")
    shutil.make_archive(tmp_path / "all", "zip", tmp_path, "class")
    report = similar(judge, "all.zip")
    assert scores(report)["all.zip/class/student01", "all.zip/class/student03"] == 1
    assert [each["submission"] for each in report["skipped"]] == ["all.zip/class/student05.zip"]


def test_starter_earlier_years_and_partners(judge, roll, tmp_path):
    write_tree(tmp_path, {"old/a.py": renamed(BOTH_ENDS), "old/b.py": BOTH_ENDS, "given.py": GRID})
    report = similar(judge, "class", "--earlier", "old", "--starter", "given.py",
                     "--partners", "student01,student03")
    assert {pair for pair, score in scores(report).items() if score > 0.5} == {
        ("class/student02.py", "old/a.py"), ("class/student02.py", "old/b.py")}
    assert [each["submission"] for each in report["skipped"]] == ["class/student04"]


@pytest.mark.parametrize("args, complaint", [
    (["nowhere"], "nowhere"),
    (["class", "--starter", "nowhere"], "nowhere"),
    (["class", "--earlier", "./class"], "given twice"),
    (["class", "--partners", "student01,student3"], "student3"),
    (["class", "--partners", "student02"], "two or more"),
])
def test_bad_usage_names_its_cause(judge, roll, args, complaint):
    assert complaint in judge("similar", *args, status=2).stderr
