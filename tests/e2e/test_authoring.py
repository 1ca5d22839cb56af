"""`judge new` and `judge export`."""
import re
import shutil

import pytest

from harness import ROOT, write_tree
from packs import batch_pack, metadata


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("options", [[], ["--interactive"]])
def test_a_new_pack_verifies(judge, options):
    judge("new", "first", *options, status=0)
    assert "wrong_answer/" in judge("verify", "first", status=0).stdout


def test_a_pack_can_be_made_in_the_empty_working_directory(judge, tmp_path):
    judge.cwd = tmp_path / "Week 3: #1"
    judge.cwd.mkdir()
    judge("new", ".", status=0)
    assert 'name: "Week 3: #1"\n' in (judge.cwd / "problem.yaml").read_text()
    assert judge.result("submissions/accepted/largest.py", "--problem", ".")["score"] == 100


@pytest.mark.parametrize("source, verdict, score", [
    ("import sys; sys.stdout.buffer.write(b'\\xff\\n')", "WA", 0),
    ("pass", "WA", 0),
    ("n = int(input())\nfor _ in range(20): input('1\\n') == 'CORRECT' and exit()\n" + (
        ROOT / "judge/tools/authoring/templates/interactive/submissions/accepted/halving.py"
    ).read_text().replace("int(input())", "n"), "AC", 70),
], ids=["not_text", "silent", "wasteful"])
def test_the_scaffolds_oracle_rules_on_anything(judge, tmp_path, source, verdict, score):
    judge("new", "guess", "--interactive", status=0)
    (tmp_path / "try.py").write_text(source)
    result = judge.result("try.py", "--problem", "guess")
    assert (result["verdict"], result["score"]) == (verdict, score)


@pytest.mark.parametrize("command", [["new", "export/mouse"], ["export", "--student", "mouse"]])
def test_nothing_is_overwritten(judge, tmp_path, command):
    mine = write_tree(tmp_path / "export/mouse", {"problem.yaml": "mine"})
    assert "already exists" in judge(*command, status=2).stderr
    assert contents(mine) == {"problem.yaml": b"mine"}


@pytest.mark.parametrize("command, cause", [
    (["new", "x", "--seed", "3"], "--from"),
    (["new", "x", "--from", "mouse", "--seed", "soon"], "whole number"),
    (["new", "x", "--from", "mose"], "Did you mean"),
    (["export", "mouse"], "--student or --kattis"),
    (["export", "--kattis", "foxhen"], "driver"),
])
def test_a_bad_request_names_its_cause_and_leaves_nothing(judge, tmp_path, command, cause):
    assert cause in judge(*command, status=2).stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("pack", ["mouse", "river", "tiles", "tileboard"])
def test_a_private_copy_differs_in_its_secret_tests_alone(judge, tmp_path, pack):
    for name in ("mine", "again"):
        judge("new", name, "--from", pack, "--seed", 77, status=0)
    original, mine = contents(ROOT / "problems" / pack / "data"), contents(tmp_path / "mine/data")
    assert mine == contents(tmp_path / "again/data")
    assert mine.keys() == original.keys()
    changed = [name for name in mine if mine[name] != original[name]]
    assert changed and all(name.startswith("secret/") and name.endswith(".in") for name in changed)


def test_a_copy_with_no_new_tests_says_so(judge):
    assert "no more secret" in judge("new", "mine", "--from", "foxhen", status=0).stdout


def test_a_private_copy_grades_its_own_examples(judge):
    judge("new", "mine", "--from", "mouse", "--seed", 77, status=0)
    result = judge.result("mine/submissions/accepted/iterative.c")
    assert (result["problem"], result["score"]) == ("mine", 100)


def test_students_get_the_samples_and_no_secret(judge, tmp_path):
    judge("new", "largest", status=0)
    pack = write_tree(tmp_path / "largest", {"notes/solution.md": "secret", "generators/make.py": "secret"})
    metadata = pack / "problem.yaml"
    metadata.write_text(re.sub(r"  time_limit:.*\n", "", metadata.read_text()))
    judge("export", "--student", "largest", "--out", "handout", status=0)
    assert contents(tmp_path / "handout/largest").keys() == {
        "problem.yaml", "judge.json", ".timelimit", "statement/problem.en.md", "data/sample/01.in",
        "data/sample/01.ans", "attachments/templates/python3/solution.py"}
    result = judge.result(pack / "submissions/accepted/largest.py", "--problem", "handout/largest")
    assert (result["verdict"], [test["name"] for test in result["tests"]]) == ("AC", ["sample/01"])


def test_a_student_copy_keeps_its_built_in_oracle(judge):
    judge("export", "--student", "mouse", status=0)
    result = judge.result(ROOT / "submissions/mouse/wrong_answer/gives_up.py", "--problem", "export/mouse")
    assert (result["reason"], result["failed_test"]) == ("gave_up", "sample/01")


@pytest.mark.parametrize("pack, kept, reason", [
    ("mouse", ["doubts_walls.c", "wall_follower.c", "early_exit", "crash_after_answer"], "gave_up"),
    ("river", ["backtrack.c", "two_seats_only.py"], "missing_solution"),
    ("tiles", ["ida_star.c", "moves_the_tile.py"], "illegal_move"),
])
def test_a_standard_package_gives_the_declared_results(judge, tmp_path, pack, kept, reason):
    """The export's submissions.yaml holds the scores and reasons that the built-in oracle gives."""
    judge("export", "--kattis", pack, status=0)
    package = tmp_path / "export" / pack
    assert not (package / "judge.json").exists() and not (package / "include").exists()
    inputs = list(package.rglob("*.in"))
    assert inputs and all(test.with_suffix(".ans").exists() for test in inputs)
    declared = (package / "submissions/submissions.yaml").read_text()
    assert all(f"/{name}:\n  score:" in declared for name in kept)
    assert f"  message: {reason}\n" in declared
    for example in list(package.glob("submissions/*/*")):
        if example.name not in kept:
            shutil.rmtree(example) if example.is_dir() else example.unlink()
    shown = judge("verify", package, status=0).stdout
    assert all(name in shown for name in kept)


def handed_out(judge, files, links=None):
    """The files of the handout of a pack with one sample and these files."""
    pack = batch_pack(judge.cwd / "pack", {"sample/1": ("2\n", "2\n"), "secret/1": ("SPOILER", "SPOILER")}, files)
    for name, target in (links or {}).items():
        (pack / name).symlink_to(target)
    judge("export", "--student", "./pack", status=0)
    handout = contents(judge.cwd / "export/pack")
    assert [name for name in handout if b"SPOILER" in handout[name]] == []
    work = write_tree(judge.cwd / "work", {"echo.py": "print(input())"})
    assert judge.result(work, "--problem", "export/pack")["verdict"] == "AC"
    return handout


def test_students_get_of_the_statement_only_what_it_refers_to(judge):
    needed = {
        "problem.en.tex": "Hand in a solution, not notes.txt. \\input{story} % \\input{idea}\n\\input{solution.en}",
        "problem.pt-BR.md": "![A map](img/map.svg)", "story.tex": "\\includegraphics[width=5\\%]{img/town}",
        "img/town.png": "", "img/map.svg": ""}
    secret = ["solution.en.tex", "Solution.pdf", "idea.tex", "notes.txt", "problem-slide.tex", "img/proof.png"]
    files = {**needed, **dict.fromkeys(secret, "SPOILER")}
    handout = handed_out(judge, {f"problem_statement/{name}": text for name, text in files.items()})
    assert {name.removeprefix("problem_statement/") for name in handout if "statement" in name} == needed.keys()


def test_students_get_of_the_settings_and_samples_only_what_judging_needs(judge):
    handout = handed_out(judge, {
        "problem.yaml": metadata(more="keywords: [SPOILER]  # SPOILER\nconstants: {most: 9, key: SPOILER}\n"),
        "output_validator/check.py": "import sys\nsys.exit(42 if sys.argv[4:] == ['{{most}}'] else 43)",
        "data/sample/test_group.yaml": "# SPOILER\noutput_validator_args: [{{most}}]\ninput_validator_args: [SPOILER]",
        "data/sample/1.yaml": "description: SPOILER\nhint: Echo it.", "data/sample/1.files/words": "",
        "data/sample/1.desc": "SPOILER", "data/sample/1.png": "SPOILER", "data/sample/make.py": "SPOILER",
        "static_validator/check.py": "SPOILER", "data/secret/test_group.yaml": "static_validation_score: pass-fail"})
    assert b"Echo it." in handout["data/sample/1.yaml"] and "data/sample/1.files/words" in handout


def test_students_get_no_unused_program_and_no_link_to_a_secret(judge):
    handout = handed_out(judge, {
        "problem.yaml": "type: scoring\nvalidation: custom\nlimits: {time_limit: 2}",
        "output_validators/check.py": "raise SystemExit(42)", "output_validators/README.md": "SPOILER",
        "graders/best.py": "SPOILER", "data/secret/testdata.yaml": "grading: custom",
        "submissions/accepted/a.py": "SPOILER", "attachments/tool.py": "",
    }, {"attachments/a.py": "../submissions/accepted/a.py", "attachments/all": "..", "attachments/b.py": "tool.py"})
    assert {name for name in handout if name.startswith("attachments")} == {"attachments/tool.py", "attachments/b.py"}


def test_the_foxhen_handout_has_its_rules_but_no_solution(judge, tmp_path):
    assert "solution_spelled_out" in judge("export", "--student", "foxhen", status=0).stdout
    settings = (tmp_path / "export/foxhen/judge.json").read_text()
    assert "assertz/1" in settings and "[0,0,0]" not in settings and "min_length" not in settings


@pytest.mark.parametrize("obstacle", ["dangling_link", "folder", "file_for_a_folder", "pack"])
def test_init_writes_nothing_where_anything_is_in_its_way(judge, tmp_path, obstacle):
    name = {"folder": "driver.py/old", "file_for_a_folder": "basicsearch_lib", "pack": "problem.yaml"}
    work = write_tree(tmp_path / "work", {name.get(obstacle, "notes"): "mine"})
    if obstacle == "dangling_link":
        (work / "boardtypes.py").symlink_to("on-another-disk")
    before = sorted(work.rglob("*"))
    assert "name another folder" in judge("init", "tileboard", "work", status=2).stderr
    assert sorted(work.rglob("*")) == before


def test_a_handout_has_nothing_that_the_statement_only_hints_at(judge, tmp_path):
    secrets = {f"statement/{name}": "the solution" for name in
               ("problem.sol.pdf", "key.png", "hints.tex", "worked.tex", "solution.en.tex")}
    pack = batch_pack(tmp_path / "pack", {"sample/1": ("", ""), "secret/1": ("", "")}, {
        **secrets, "statement/problem.en.md": "![](shown.png) <!-- ![](key.png) -->", "statement/shown.png": "",
        "statement/problem.de.tex": r"\iffalse \input{hints} \fi \ifdefined\answers \input{worked} \fi",
        "attachments/starter.py": ""})
    (pack / "attachments/notes.tex").symlink_to("../statement/solution.en.tex")
    assert "shown.png" in judge("export", "--student", pack, "--out", "handout").stdout
    files = [path for path in (tmp_path / "handout").rglob("*") if path.is_file()]
    assert {"shown.png", "starter.py"} <= {path.name for path in files}
    assert [path.name for path in files if b"the solution" in path.read_bytes()] == []
