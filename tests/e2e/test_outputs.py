"""No output option replaces an input."""
import pytest

from harness import write_tree
from packs import batch_pack


@pytest.fixture
def inputs(tmp_path):
    batch_pack(tmp_path / "pack", {"secret/1": ("", "")})
    write_tree(tmp_path, {
        "class/ann/main.py": "pass", "class/ann/index.html": "<p>mine", "class/bob/main.py": "pass", "own.in": "",
        "old/cy.py": "pass", "tables/grades.csv": "ID\nann\nbob\n",
        "export/gradebook.csv": "Student,ID,pack (1)\nAnn,ann,\n",
        "course.json": '{"roster": "tables/grades.csv", "assignments": [{"problem": "./pack"}]}'})
    (tmp_path / "alias").symlink_to("class/ann")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("command", [
    "run class/ann/main.py --problem ./pack --html class/ann/main.py",
    "run class/ann --problem ./pack --html class/ann/index.html",
    "run class/ann --problem ./pack --html alias/main.py",
    "run alias --problem ./pack --gradescope class/bob/../ann/main.py",
    "run class/ann --problem ./pack --html pack/data/secret/1.ans",
    "run class/ann --problem ./pack --input own.in --gradescope own.in",
    "similar class --html class/bob/main.py",
    "similar class --earlier old --html old/cy.py",
    "grade class --problem ./pack --out class/ann",
    "grade class --course course.json --out tables",
    "grade class --problem ./pack --gradebook export/gradebook.csv --out export",
])
def test_an_input_is_not_replaced(judge, tmp_path, inputs, command):
    before = contents(tmp_path)
    assert "would replace" in judge(*command.split(), status=2).stderr
    assert contents(tmp_path) == before


def test_a_shard_is_not_replaced_by_the_merge(judge, inputs):
    for shard in "12":
        judge("grade", "class", "--problem", "./pack", "--shard", f"{shard}/2", "--out", shard)
    assert "would replace" in judge("merge", "1", "2", "--out", "1", status=2).stderr


@pytest.mark.parametrize("command", [
    "run class/ann --problem ./pack --html class/ann/report.html --gradescope class/ann/results.json",
    "similar class --html class/similar.html",
    "grade class --problem ./pack --out class/report",
])
def test_a_report_inside_an_input_folder_can_be_written_again(judge, inputs, command):
    for _ in range(2):
        judge(*command.split())
