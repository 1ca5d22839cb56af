"""What `judge verify`, `run` and `grade` say of a pack that opens, but would mislead its author."""
import json

import pytest

from harness import write_tree
from packs import batch_pack, metadata

ECHO = "print(input())\n"
ACCEPTS = {"output_validator/any.py": "raise SystemExit(42)"}


def verified(judge, files, status=0):
    pack = batch_pack(judge.cwd / "pack", {"secret/a": ("4\n", "4\n")}, files)
    return json.loads(judge("verify", pack, "--json", status=status).stdout)


def of_test_files(report):
    return [warning for warning in report["warnings"] if warning.startswith("data/")]


@pytest.mark.parametrize("name, content, more, cause", [
    ("a.in", b"x" * 100_000 + b"\r\n", {}, "CRLF"),
    ("a.in", "4\n".encode("utf-8-sig"), {}, "BOM"),
    ("a.in", "4\r\n".encode("utf-16"), {}, "UTF-16"),
    ("a.in", "41 7\n".encode("utf-16-be"), {}, "UTF-16"),
    ("a.ans", "4\r\n".encode("utf-16"), {}, "UTF-16"),
    ("a.ans", b"4\r\n", ACCEPTS, "CRLF"),
    ("a.files/table.csv", b"4,5\r\n", {}, "CRLF"),
    ("a.ans", b"4" * ((8 << 20) + 1), {}, "output limit of 8 MiB"),
    ("a.ans", b"", {"data/secret/a.out": "4\n"}, "the .out file"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_verify_names_a_file_that_would_fail_a_right_program(judge, name, content, more, cause):
    [warning] = of_test_files(verified(judge, {f"data/secret/{name}": content, **more}))
    assert warning.startswith(f"data/secret/{name}: ") and cause in warning


def test_verify_is_silent_on_what_is_forgiven(judge):
    assert of_test_files(verified(judge, {"data/secret/a.ans": "4\r\n".encode("utf-8-sig")})) == []


def test_many_files_saved_on_windows_make_one_warning(judge):
    files = {f"data/secret/{n}.{ending}": b"1\r\n" for n in range(10, 35) for ending in ("in", "ans")}
    [warning] = of_test_files(verified(judge, files))
    assert "data/secret/19.in and 15 more: " in warning


@pytest.mark.parametrize("rules, source, complaint", [
    ("use_for_time_limit: upper", ECHO, "some test should be TLE"),
    ("secret/: {use_for_time_limit: upper}", ECHO, "some test of secret should be TLE"),
    ("use_for_time_limit: lower", "while True: pass", "secret/a is TLE"),
    ("secret/: {permitted: [WA]}", ECHO, "secret/a is AC"),
])
def test_an_example_is_held_to_what_submissions_yaml_implies(judge, rules, source, complaint):
    report = verified(judge, {"submissions/other/x.py": source,
                              "submissions/submissions.yaml": f"other/:\n  {rules}"}, status=1)
    assert complaint in report["submissions"][0]["mismatches"][0]


def test_verify_names_expectations_that_apply_to_nothing(judge):
    said = "\n".join(verified(judge, {
        "submissions/accepted/x.py": ECHO,
        "submissions/submissions.yaml": "accepted:\n  use_for_time_limit: uper\n  secret/b: {permitted: [WA]}",
    })["warnings"])
    assert "Did you mean upper?" in said and '"secret/b", which is no test or group' in said


@pytest.mark.parametrize("source, verdict", [("while True: print('y' * 5000)", "OLE"), ("[0] * 10 ** 8", "MLE")])
def test_a_grader_is_sent_only_the_formats_verdicts(judge, source, verdict):
    batch_pack(judge.cwd / "pack", {"secret/a": ("", "")}, {
        "problem.yaml": "type: scoring\nlimits: {time_limit: 5, output: 1, memory: 64}",
        "data/secret/testdata.yaml": "grading: custom",
        "graders/first.py": "word = input().split()[0]\nassert word in ('AC', 'WA', 'RTE', 'TLE')\nprint(word, 0)"})
    result = judge.result(write_tree(judge.cwd / "work", {"a.py": source}), "--problem", "./pack")
    assert (result["verdict"], result["score"], result["failed_test"]) == (verdict, 0, "secret/a")


def test_run_and_grade_show_a_slip_that_bears_on_scores(judge):
    batch_pack(judge.cwd / "pack", {"secret/a": ("4\n", "4\n")},
               {"problem.yaml": metadata() + "limits:\n  time_limit: 3\n"})
    write_tree(judge.cwd / "class", {"kim.py": ECHO, "lee.py": ECHO})
    assert "`limits` is repeated" in judge("run", "class/kim.py", "--problem", "./pack").stdout
    assert "`limits` is repeated" in judge("grade", "class", "--problem", "./pack", "--out", "grades").stdout
