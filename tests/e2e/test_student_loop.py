"""`judge run` with --debug, with --watch, and with an --input that has no answer."""
import os
import select
import signal
import subprocess

import pytest

from harness import JUDGE, ROOT, write_tree
from packs import SECOND_LARGEST, batch_pack, outcome, second_largest_pack

# Each goes wrong on its third line.
CRASHES = {
    "heap.c": ("#include <stdlib.h>\nint main(int n, char** w) { volatile int* a = malloc(4 * n);\n"
               "a[n] = 1;\nreturn 0; }\n"),
    "vector.cpp": "#include <vector>\nint main(int n, char**) { std::vector<int> v(n);\nreturn v[n]; }\n",
    "overflow.c": "int main(int n, char** w) {\nvolatile int most = 2147483647;\nmost += n;\nreturn 0; }\n",
    "endless.c": ("\n\nint down(int n) { volatile int a = n; return down(n + 1) + a; }\n"
                  "int main() { return down(0); }\n"),
    "inner.py": "import json\ndef read():\n    return json.loads('')\nread()\n",
    "Main.java": "public class Main {\npublic static void main(String[] w) {\nassert w.length > 0;\n} }\n",
    "main.js": "\n\nnull.x;\n",
    "main.rs": "fn main() {\nlet n = std::env::args().count() as u8;\nprintln!(\"{}\", 255 + n); }\n",
    "Main.cs": "class P {\nstatic void Main(string[] w) {\nSystem.Console.WriteLine(w[0]);\n} }\n",
}


@pytest.fixture
def pack(tmp_path):
    return batch_pack(tmp_path / "pack", {"secret/1": ("1\n", "1\n"), "secret/2": ("2\n", "2\n")}, time_limit=5)


@pytest.mark.parametrize("name, tier", [(name, "namespaces") for name in CRASHES] + [("heap.c", "landlock")])
def test_debug_names_the_students_line(judge, pack, tmp_path, name, tier):
    write_tree(tmp_path, {name: CRASHES[name].encode()})
    result = judge.result(name, "--problem", pack, "--debug", "--sandbox", tier)
    assert result["verdict"] == "RTE" and f"{name}:3" in result["message"], result


def test_a_debug_run_is_kept_apart_from_a_real_one(judge, pack, tmp_path):
    write_tree(tmp_path, {"overflow.c": CRASHES["overflow.c"]})
    for _ in range(2):
        debugged = judge.result("overflow.c", "--problem", pack, "--debug")
        plain = judge.result("overflow.c", "--problem", pack)
        assert (debugged["verdict"], plain["verdict"]) == ("RTE", "WA")
    assert debugged["debug"] and "debug" not in plain and debugged["time_limit_ms"] > plain["time_limit_ms"]
    assert "--debug" in judge("run", "overflow.c", "--problem", pack, "--debug", "--gradescope=g.json", status=2).stderr


def test_a_right_program_passes_under_debug(judge):
    assert judge.result(ROOT / "submissions/mouse/accepted/iterative.c", "--debug", "--group=sample")["verdict"] == "AC"


def test_watch_judges_each_save_with_the_last_failure_first(judge, pack, tmp_path):
    work = write_tree(tmp_path / "work", {"main.py": "print(1)\n"})
    process = subprocess.Popen([JUDGE, "run", work, "--problem", pack, "--watch", "--html", work / "page.html"],
                               env=judge.env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    def next_report():
        shown = ""
        while "Ctrl-C ends" not in shown:
            assert select.select([process.stdout], [], [], 120)[0], shown
            shown += (piece := os.read(process.stdout.fileno(), 65536).decode())
            assert piece, shown
        return shown

    try:
        assert "Wrong answer" in next_report()
        (work / "main.py").unlink()
        assert "judge: " in next_report()
        write_tree(work, {"main.py": "print(input())\n"})
        assert "Accepted" in next_report().split("secret/2, now passes")[1]
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    finally:
        process.kill()
        process.communicate()


def test_an_input_without_an_answer_is_checked_against_the_solution(judge, tmp_path):
    second_largest_pack(tmp_path / "second")
    write_tree(tmp_path, {"case.in": "3\n4 9 6\n", "short.in": "3\n4 9\n", "right.py": SECOND_LARGEST,
                          "wrong.py": "print(9)\n"})
    assert outcome(judge.result("right.py", "--problem=./second", "--input=case.in")) == ("AC", "")
    result = judge.result("wrong.py", "--problem=./second", "--input=case.in")
    assert result["tests"][0]["difference"]["expected"].strip() == "6" and "sorts.py" in result["notes"][0]
    assert "validate.py" in judge.result("right.py", "--problem=./second", "--input=short.in")["notes"][0]
    # The solution skips the first line, so it gets past a UTF-8 BOM, but it cannot read UTF-16.
    (tmp_path / "saved.in").write_text("2\n1 2\n", "utf-8-sig")
    assert "BOM" in judge.result("right.py", "--problem=./second", "--input=saved.in")["notes"][0]
    (tmp_path / "saved.in").write_text("2\n1 2\n", "utf-16")
    assert "BOM" in judge("run", "right.py", "--problem=./second", "--input=saved.in", status=2).stderr
    assert not (tmp_path / "case.ans").exists()


def test_with_no_solution_the_output_is_shown_unchecked(judge, pack, tmp_path):
    write_tree(tmp_path, {"case.in": "21\n", "double.py": "print('twice', 2 * int(input()))\n", "crash.py": "1 / 0\n"})
    result = judge.result("double.py", "--problem", pack, "--input=case.in")
    assert (result["reason"], result["tests"][0]["output"]) == ("unchecked", "twice 42\n")
    shown = judge("run", "double.py", "--problem", pack, "--input=case.in").stdout
    assert "twice 42" in shown and "Accepted" not in shown
    assert judge.result("crash.py", "--problem", pack, "--input=case.in")["verdict"] == "RTE"


def test_a_yaml_file_beside_an_input_is_used_only_if_it_holds_settings(judge, pack, tmp_path):
    write_tree(tmp_path, {"case.in": "", "case.ans": "x\n", "case.yaml": "args: [x]\n",
                          "echo.py": "import sys; print(*sys.argv[1:])"})
    assert judge.result("echo.py", "--problem", pack, "--input=case.in")["verdict"] == "AC"
    write_tree(tmp_path, {"case.yaml": "note: mine\n"})
    result = judge.result("echo.py", "--problem", pack, "--input=case.in")
    assert result["verdict"] == "WA" and "case.yaml" in result["notes"][0]
