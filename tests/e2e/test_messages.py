"""A failure is shown so that a student can see what is wrong."""
import pytest

from harness import write_tree
from packs import batch_pack


def judged(judge, answer, output, *, name="sample/1", text="in", files=None):
    pack = batch_pack(judge.cwd / "pack", {name: (text, answer), "secret/9": ("", answer)}, files)
    own = write_tree(judge.cwd / "own", {"app.py": f"print({output!r}, end='')"})
    return judge.result(own, "--problem", pack)["tests"][0], judge("run", own, "--problem", pack, status=1).stdout


@pytest.mark.parametrize("letter", ["7", "ж", "漢"])
@pytest.mark.parametrize("before, after", [(0, 9000), (150, 150), (9000, 0), (9000, 9000)])
def test_the_first_difference_is_shown_wherever_it_is_in_a_word(judge, letter, before, after):
    test, shown = judged(judge, f"{letter * before}a{letter * after}\n", f"{letter * before}b{letter * after}\n")
    difference = test["difference"]
    assert "a" in difference["expected"] and difference["expected"].replace("a", "b") == difference["got"]
    assert set(difference["got"]) == {letter, "b", "."}
    assert f'"{difference["got"]}"' in shown and "\\" not in shown
    assert before == 0 or f"at character {before + 1} of a word" in test["message"]


@pytest.mark.parametrize("answer, output, line, expected, got", [
    ("1 2\n", "1 2 3\n", 1, "1 2", "1 2 3"),
    ("1 2 3\n", "1 2\n\n", 1, "1 2 3", "1 2"),
    ("1\n2\n", "1", 2, "2", ""),
    ("1\n", "1\n2\n", 2, "", "2"),
    ("1\n\n\n2\n", "1\n3\n", 2, "2", "3"),
])
def test_a_side_is_empty_only_where_its_file_has_no_such_line(judge, answer, output, line, expected, got):
    assert judged(judge, answer, output)[0]["difference"] == {"line": line, "expected": expected, "got": got}


def test_an_empty_line_is_not_nothing_where_white_space_counts(judge):
    strict = {"data/sample/test_group.yaml": "output_validator_args: [space_change_sensitive]"}
    test, _ = judged(judge, "1\n\n2\n", "1\n2\n", files=strict)
    assert test["difference"] == {"line": 2, "expected": "\n", "got": "2"}


def test_letters_are_letters_and_what_cannot_be_told_apart_is_named(judge):
    assert '"مرحبا", but got "你好，é"' in judged(judge, "مرحبا", "你好，é")[0]["message"]
    assert "U+043E where U+006F should be" in judged(judge, "no", "n\u043e")[0]["message"]
    assert r'"n\u200bo\u3164"' in judged(judge, "no", "n\u200bo\u3164")[0]["message"]


@pytest.mark.parametrize("line, quoted", [
    ("СТОП 你好", "СТОП 你好"), ("M\u041eVE N", r"M\u041eVE N"), ("SNIFF\u200b", r"SNIFF\u200b")])
def test_an_oracle_quotes_letters_as_letters_too(judge, tmp_path, line, quoted):
    own = write_tree(tmp_path / "own", {"app.py": f"print({line!r})"})
    assert f'"{quoted}"' in judge.result(own, "--problem", "mouse", "--test", "sample/01")["message"]


def test_a_failed_samples_input_is_shown_and_a_secret_ones_is_not(judge):
    test, shown = judged(judge, "1", "2", text="3\nfirst second\n" + "word " * 1000)
    assert test["input"].startswith("3\nfirst second\n") and test["input"].endswith("word...")
    assert "    first second\n" in shown
    secret = judge.result("own", "--problem", "./pack", "--test", "secret/9")["tests"][0]
    assert secret["verdict"] == "WA" and "input" not in secret


def test_every_failed_group_is_explained(judge, tmp_path):
    groups = {"a": "1 / 0", "b": "42", "c": "undefined_name", "d": "41", "e": "1 / 0 "}
    pack = batch_pack(tmp_path / "pack", {f"secret/{name}/1": (text, "42") for name, text in groups.items()},
                      {f"data/secret/{name}/test_group.yaml": "max_score: 20" for name in groups}, kind="scoring")
    own = write_tree(tmp_path / "own", {"app.py": "print(eval(input()))"})
    shown = judge("run", own, "--problem", pack, status=1).stdout
    for words in ("ZeroDivisionError", "'undefined_name' is not defined", 'but got "41"',
                  "secret/e/1: fails as secret/a/1 does"):
        assert shown.count(words) == 1, shown
