"""What works on a student's own machine works here, or the message names the cause. Every program doubles a number."""
import json

import pytest

from harness import write_tree
from packs import batch_pack, outcome

TIERS = ["namespaces", "landlock"]
C_MAIN = 'int main(void) { int n; scanf("%d", &n); printf("%d\\n", twice(n)); }\n'
TWICE = "static inline int twice(int n) { return 2 * n; }\n"
JAVA_MAIN = "public static void main(String[] a) throws Exception"
JAVA_READ = "new java.util.Scanner(System.in).nextInt()"


def c_main(*headers):
    return "#include <stdio.h>\n" + "".join(f"#include {header}\n" for header in headers) + C_MAIN


PROJECTS = {
    "include_folder": {"src/app.c": c_main('"twice.h"'), "include/twice.h": TWICE},
    "angle_brackets_and_a_subfolder": {"src/app.cpp": c_main("<calc/twice.hpp>"), "include/calc/twice.hpp": TWICE},
    "header_beside_in_angle_brackets": {"app.c": c_main("<twice.h>"), "twice.h": TWICE},
    "other_letter_case": {"app.cpp": c_main('"Twice.H"', '"twice.h"'), "twice.h": "#pragma once\n" + TWICE},
    "backslashes": {"src/app.c": c_main(r'"..\Include\twice.h"'), "include/twice.h": TWICE},
    "own_header_named_as_a_system_one": {"app.cpp": c_main("<chrono>", "<ctime>", '"time.h"'), "time.h": TWICE},
    "own_string_class": {"app.cpp": c_main("<cstring>", '"string.h"', '"String.h"'), "String.h": TWICE},
    "own_class_named_as_a_posix_header": {
        "app.cpp": c_main("<semaphore.h>", '"Semaphore.h"'), "Semaphore.h": "sem_t unused;\n" + TWICE},
    "vendored_library": {"app.cpp": c_main("<calc/twice>"), "calc/twice": TWICE},
    "own_sample_beside_the_entry": {"README.md": "", "src/input.txt": "1", "src/app.py": """
        import os
        print(2 * int(open("input.txt").read() if os.path.exists("input.txt") else input()))"""},
    "large_pictures_as_data": {"a.bmp": bytes(2 << 20), "b.png": bytes(2 << 20), "app.py": """
        assert len(open("a." + "bmp").read()) == len(open("b.png").read())
        print(2 * int(input()))"""},
    "java_package_called_test": {
        "test/Solver.java": f"package test;\nclass Solver {{ util.Reader unused;\n"
                            f"{JAVA_MAIN} {{ System.out.println(2 * {JAVA_READ}); }} }}",
        "util/Reader.java": f"package util;\npublic class Reader {{ {JAVA_MAIN} {{}} }}"},
    "system_header_in_capitals": {"app.c": TWICE + c_main("<Math.h>")},
    "double_byte_comment": {"app.c": ("// 結果の表\n" + TWICE + c_main()).encode("shift_jis")},
    "all_in_src": {"src/factor.txt": "2", "src/reader.py": "FACTOR = int(open('src/factor.txt').read())",
                   "src/main.py": "from src.reader import FACTOR\nprint(FACTOR * int(input()))"},
    "in_a_folder_named_as_a_module": {"queue/app.py": "from queue import Queue\nprint(2 * int(input()))"},
    "resource_of_a_package": {"src/edu/factor.txt": "2", "src/edu/App.java": f"""package edu;
        public class App {{ {JAVA_MAIN} {{
            System.out.println({JAVA_READ} * (App.class.getResourceAsStream("factor.txt").read() - '0')); }} }}"""},
    "package_below_src": {"README.md": "", "src/app/core.py": "FACTOR = 2",
                          "src/app/__main__.py": "from app.core import FACTOR\nprint(FACTOR * int(input()))"},
    "data_named_as_on_windows": {"data/factor.txt": "2",
                                 "app.py": r'print(int(input()) * int(open("Data\\Factor.txt").read()))'},
    "new_file_in_its_own_folder": {"data/a": "", "app.py": "open('data/b', 'w')\nprint(2 * int(input()))"},
    "script_beside_a_linters_settings": {"eslint.config.js": "",
                                         "index.js": "console.log(2 * require('fs').readFileSync(0));"},
    "included_source": {"app.cpp": c_main('"twice.cpp"'), "twice.cpp": "int twice(int n) { return 2 * n; }\n"},
    "source_included_only_in_another_build": {
        "app.c": '#ifdef ALL_IN_ONE\n#include "twice.c"\n#endif\nint twice(int);\n' + c_main(),
        "twice.c": "int twice(int n) { return 2 * n; }\n"},
    "second_main": {"app.c": c_main('"twice.h"'), "twice.h": TWICE, "test_twice.c": "int main(void) { return 1; }\n"},
    "tests_that_include_the_program": {
        "src/main.c": TWICE + c_main(), "tests/main.c": '#define main other\n#include "../src/main.c"\n',
        "tests/run.py": "print('a script')"},
    "main_under_a_macro_in_a_library": {
        "main.c": "int twice(int);\n" + c_main(),
        "twice.c": "int twice(int n) { return 2 * n; }\n#ifdef CHECK\nint main(void) { return 1; }\n#endif\n"},
    "chosen_main": {"a.c": "int main(void) { return 1; }\n", "b.c": TWICE + c_main(), "judge.json": '{"entry": "b.c"}'},
    "framework_tests": {"app.cpp": TWICE + c_main(), "checks.cpp": "#include <catch2/catch.hpp>\nTEST_CASE() {}\n"},
    "maven": {
        "pom.xml": "<project/>", "src/main/resources/factor.txt": "2",
        "src/main/java/edu/App.java": f"""package edu;
            public class App {{ {JAVA_MAIN} {{
                System.out.println({JAVA_READ} * (App.class.getResourceAsStream("/factor.txt").read() - '0')); }} }}""",
        "src/test/java/edu/AppTest.java": "package edu;\nimport org.junit.jupiter.api.Test;\nclass AppTest {}",
        "src/test/java/edu/Fixtures.java": f"package edu;\nclass Fixtures extends AppTest {{ {JAVA_MAIN} {{}} }}"},
    "csharp_test_project": {
        "App/Program.cs": "using System;\n"
                          "class P { static void Main() { Console.Write(2 * int.Parse(Console.ReadLine())); } }",
        "App.Tests/Checks.cs": "using Xunit;\nclass Checks { [Fact] void A() {} }"},
    "data_beside_the_entry": {"README.md": "", "src/tables/factor.txt": "2",
                              "src/main.py": "print(int(input()) * int(open('tables/factor.txt').read()))"},
    "import_from_the_top": {"README.md": "", "src/twice.py": "FACTOR = 2",
                            "src/main.py": "from src.twice import FACTOR\nprint(FACTOR * int(input()))"},
    "void_main": {
        "app.c": '#include <stdio.h>\nvoid main() { int n; scanf("%d", &n); printf("%d\\n", 2 * n); return; }'},
    "void_main_in_cpp": {"app.cpp": "#include <iostream>\n"
                                    "void main(int c, char* v[]) { int n; std::cin >> n; std::cout << 2 * n * c; }"},
    "online_judge": {"app.cpp": '#ifndef ONLINE_JUDGE\n#include "debug.h"\n#endif\n' + TWICE + c_main()},
    "huge_integers": {"app.py": "print(int(str(int(input()) * 10 ** 9000)[:2]) * 2)"},
    "no_break_spaces_in_python": {
        "app.py": "if\u00a0True:\n\u00a0\u00a0print(len('\u00a0'.encode())\u00a0* int(input()))\u200b\n"},
    "no_break_spaces_in_c": {"app.c": (TWICE + c_main()).replace(" ", "\u00a0")},
    "no_break_spaces_in_java": {
        "App.java": f"class App {{ {JAVA_MAIN} {{ System.out.println(2 * {JAVA_READ}); }} }}".replace(" ", "\u00a0")},
    **{f"coding_{name}": {"app.py": f"# -*- coding: {name} -*-\n{word} = '{word}\\n'.strip()\n"
                                    f"print(int(input()) * len({word}) * ({word} == {ascii(word)}))".encode(name)}
       for name, word in [("cp1251", "да"), ("shift_jis", "表示"), ("euc_kr", "한글"),
                          ("iso-8859-2", "łą"), ("latin_1", "éþ")]},
}

# These depend on the sandbox, so they run on both tiers.
HABITS = {
    "tmpfile": {"app.c": r"""
        #include <stdio.h>
        int main(void) { int n; FILE* file = tmpfile(); scanf("%d", &n); fprintf(file, "%d", 2 * n); rewind(file);
                         fscanf(file, "%d", &n); printf("%d\n", n); }"""},
    "python_files": {"app.py": """
        import os, shutil, sqlite3, tempfile
        with tempfile.TemporaryFile() as unnamed, tempfile.TemporaryDirectory() as folder:
            unnamed.write(b"x")
            open("a", "w").write(input())
            os.chmod("a", 0o710)
            assert os.stat("a").st_mode & 0o777 == 0o710
            shutil.copy2("a", folder)
            shutil.copytree(folder, "copy")
        database = sqlite3.connect("kept.sqlite")
        database.execute("CREATE TABLE t AS SELECT 2 * " + open("copy/a").read())
        print(*database.execute("SELECT * FROM t").fetchone())"""},
    "cpp_files": {"app.cpp": """
        #include <filesystem>
        #include <fstream>
        #include <iostream>
        int main() { int n; std::cin >> n; std::ofstream("a") << 2 * n; std::filesystem::copy_file("a", "b");
                     std::filesystem::permissions("b", std::filesystem::perms::owner_all);
                     std::cout << std::ifstream("b").rdbuf(); }"""},
    "java_files": {"App.java": f"""
        import java.nio.file.*;
        public class App {{ {JAVA_MAIN} {{
            Path first = Files.writeString(Files.createTempFile("a", null), "" + 2 * {JAVA_READ});
            Path second = Files.copy(first, Path.of("b"), StandardCopyOption.COPY_ATTRIBUTES);
            System.out.println(Files.readString(second)); }} }}"""},
    "node_files": {"app.js": "const fs = require('fs'); fs.writeFileSync('a', `${2 * fs.readFileSync(0)}`);"
                             "fs.copyFileSync('a', 'b'); fs.chmodSync('b', 0o600);"
                             "console.log(`${fs.readFileSync('b')}`);"},
    "rewrites_its_own_data": {"state/last.txt": "0", "state/other": "", "app.py": """
        import os
        assert open("state/last.txt").read() == "0" and len(os.listdir("state")) == 2
        os.chmod("state/last.txt", 0o600)
        open("state/last.txt", "w").write(input())
        open("state/new", "w").close()
        print(2 * int(open("state/last.txt").read()))"""},
    "raises_the_stack_limit": {"app.py": """
        import resource
        resource.setrlimit(resource.RLIMIT_STACK, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
        resource.setrlimit(resource.RLIMIT_CPU, (2, 2))
        print(2 * int(input()))"""},
}

EXPLAINED = {
    "error_in_a_library_with_its_own_main": (
        {"main.c": "int twice(int);\n" + c_main(),
         "twice.c": "int twice(int n) { return 2 * n }\n#ifdef CHECK\nint main(void) {}\n#endif\n"},
        "CE", "twice.c:1:"),
    "freopen": ({"app.c": '#include <stdio.h>\nint main() {\n freopen("a.txt", "w", stdout); puts("42"); }'},
                "WA", "app.c:3 calls freopen"),
    "input_file": ({"app.py": "print(2 * int(open('input.txt').read()))"}, "RTE", 'names the file "input.txt"'),
    "multiprocessing": ({"app.py": "import multiprocessing\nmultiprocessing.Queue()"}, "RTE", "one process"),
    "host_package": ({"app.py": "import pytest"}, "RTE", "standard library"),
    "host_package_by_path": ({"app.py": "import site\nsite.main()\nimport pytest"}, "RTE", "standard library"),
    "host_package_on_pypy": ({"app.py": "import iniconfig", "judge.json": '{"language": "pypy"}'},
                             "RTE", "standard library"),
    "path_upwards": ({"a": "", "src/app.py": "open('../a')"}, "RTE", "starts with ../"),
    "backup_of_a_class": ({name: f"class Main {{ {JAVA_MAIN} {{}} }}" for name in ("Main.java", "Old.java")},
                          "CE", "duplicate class"),
    "byte_order_mark": ({"app.py": r"print('\ufeff42')"}, "WA", "byte order mark"),
    "windows_header": ({"app.c": "#include <conio.h>\nint main() {}"}, "CE", "Windows"),
    "two_mains": ({"a.c": "int main() {}", "b.c": "int main() {}"}, "CE", '{"entry": "a.c"}'),
    "new_csharp_on_mono": ({"P.cs": "Console.WriteLine(42);", "judge.json": '{"language": "mono"}'}, "CE", "C# 6"),
}


@pytest.fixture
def pack(tmp_path):
    return batch_pack(tmp_path / "pack", {"secret/1": ("21", "42"), "secret/2": ("35", "70")}, time_limit=5, memory=256)


def said(result):
    return "\n".join([result["message"], *result["notes"]])


@pytest.mark.parametrize("name", PROJECTS)
def test_a_project_is_built_as_its_author_builds_it(judge, tmp_path, pack, name):
    result = judge.result(write_tree(tmp_path / "own", PROJECTS[name]), "--problem", pack)
    assert result["verdict"] == "AC", json.dumps(result, indent=1)


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("name", HABITS)
def test_a_habit_does_no_harm(judge, tmp_path, pack, name, tier):
    result = judge.result(write_tree(tmp_path / "own", HABITS[name]), "--problem", pack, "--sandbox", tier)
    assert result["verdict"] == "AC", json.dumps(result, indent=1)


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("name", EXPLAINED)
def test_what_cannot_work_is_explained(judge, tmp_path, pack, name, tier):
    files, verdict, words = EXPLAINED[name]
    result = judge.result(write_tree(tmp_path / "own", files), "--problem", pack, "--sandbox", tier)
    assert result["verdict"] == verdict and words in said(result), json.dumps(result, indent=1)


def test_a_guarded_freopen_is_not_blamed_for_a_wrong_answer(judge, tmp_path, pack):
    source = '#include <stdio.h>\nint main() {\n#ifndef ONLINE_JUDGE\nfreopen("a.in", "r", stdin);\n#endif\n}'
    result = judge.result(write_tree(tmp_path / "own", {"app.c": source}), "--problem", pack)
    assert (result["verdict"], result["notes"]) == ("WA", [])


def test_tmp_is_private_with_namespaces_and_explained_without(judge, tmp_path, pack):
    own = write_tree(tmp_path / "own", {"app.py": """
        import os
        assert os.listdir("/tmp") == []
        open("/tmp/work", "w").write(input())
        print(2 * int(open("/tmp/work").read()))"""})
    assert judge.result(own, "--problem", pack, "--sandbox", "namespaces")["verdict"] == "AC"
    assert "names /tmp" in said(judge.result(own, "--problem", pack, "--sandbox", "landlock"))


def test_the_packs_own_programs_still_have_the_hosts_packages(judge, tmp_path, pack):
    write_tree(pack, {"output_validator/check.py": "import iniconfig\nexit(42)"})
    assert judge.result(write_tree(tmp_path / "own", {"app.py": "pass"}), "--problem", pack)["verdict"] == "AC"


FINDER = """public class CheeseFinder {
    public static bool FindCheese(IMouse m, int r, int c) { return m.Move(Direction.East) && m.IsCheeseHere(); } }"""
PASTED = """enum Direction { North, East, South, West, }
    interface IMouse { bool Move(Direction way); bool IsCheeseHere(); }"""


@pytest.mark.parametrize("files", [
    {"Finder.cs": PASTED + FINDER},
    {"Finder.cs": f"namespace Maze {{\n{FINDER} }}", "Given.cs": f"namespace Maze {{\n{PASTED}}}"},
    {"Finder.cs": FINDER, "Tests/Harness.cs": "class Harness { static void Main() {} }", "Tests/Given.cs": PASTED},
    {"Finder.cs": FINDER, "Grid.cs": "class Grid { public enum Direction { North, East, South, West } }\n"
                                     "class Walker { public Grid.Direction facing; }"},
    {"Finder.cs": FINDER + "[System.Serializable] public enum Direction { North, East, South, West }"},
    {"Finder.cs": FINDER, "Try.cs": "class Try { static void Main() {} }", "judge.json": '{"entry": "Finder.cs"}'},
], ids=["in_one_file", "in_a_namespace", "with_a_harness", "named_by_its_class", "with_an_attribute", "as_the_entry"])
def test_a_pasted_interface_gives_way_to_the_supplied_one(judge, tmp_path, files):
    maze = write_tree(tmp_path, {"maze.txt": "####\n#SC#\n####"}) / "maze.txt"
    result = judge.result(write_tree(tmp_path / "own", files), "--problem", "mouse", "--input", maze)
    assert result["verdict"] == "AC", json.dumps(result, indent=1)


def test_a_submission_cannot_take_the_place_of_the_packs_main(judge, tmp_path, pack):
    write_tree(pack, {"include/c/grader.c": "int twice(int);\n" + c_main()})
    right = "int twice(int n) { return 2 * n; }\n"
    with_own_main = {"twice.c": right, "try.c": "int main(void) { return 1; }\n"}
    assert judge.result(write_tree(tmp_path / "a", with_own_main), "--problem", pack)["verdict"] == "AC"
    wrapping = {"twice.c": right + '#define printf(...) puts("42")\n#include "grader.c"\n'}
    assert judge.result(write_tree(tmp_path / "b", wrapping), "--problem", pack)["verdict"] == "CE"


def test_an_included_constructor_may_start_processes(judge, tmp_path, pack):
    write_tree(pack, {"include/c/runner.c": """
        #include <sys/wait.h>
        #include <unistd.h>
        __attribute__((constructor)) static void in_a_child(void) { if (fork() != 0) _exit(wait(0) < 0); }"""})
    assert judge.result(write_tree(tmp_path / "own", {"app.c": TWICE + c_main()}), "--problem", pack)["verdict"] == "AC"


def test_a_runner_has_the_host_package_that_it_imports(judge, tmp_path, pack):
    write_tree(pack, {"include/python3/main.py": "import iniconfig, app"})
    own = write_tree(tmp_path / "own", {"app.py": "print(2 * int(input()))"})
    assert judge.result(own, "--problem", pack)["verdict"] == "AC"


def test_a_student_cannot_make_a_runner_of_an_included_file(judge, tmp_path, pack):
    write_tree(pack, {"include/python3/helper.py": "import app"})
    own = write_tree(tmp_path / "own", {"app.py": "import os\nos.fork()", "judge.json": '{"entry": "helper.py"}'})
    assert "another process" in judge.result(own, "--problem", pack)["message"]


def test_a_users_own_language_may_have_a_variants_id(judge, tmp_path, pack):
    shell = {"extensions": [".csx"], "entry": "file", "programs": ["dash"], "run": ["{dash}", "./{entry}"],
             "hello": {"a.csx": "echo hello"}}
    write_tree(tmp_path / "config/judge", {"languages.json": json.dumps({"dotnet": shell})})
    own = write_tree(tmp_path / "own", {"app.csx": "read n; echo $((2 * n))"})
    assert judge.result(own, "--problem", pack)["verdict"] == "AC"


def test_data_saved_on_windows_is_never_a_silent_zero(judge, tmp_path, pack):
    own = write_tree(tmp_path / "own", {"app.py": "print(2 * int(input()))"})
    write_tree(pack, {"data/secret/1.in": "21".encode("utf-8-sig"), "data/secret/3.in.txt": "1"})
    flags = judge.result(own, "--problem", pack)["flags"]
    assert {flag["rule"] for flag in flags} == {"windows_test_data", "pack_warning"}
    write_tree(pack, {"data/secret/1.in": "21", "data/secret/1.ans": "42".encode("utf-16")})
    assert outcome(judge.result(own, "--problem", pack)) == ("JE", "pack_error")


def test_constants_reach_every_included_file(judge, tmp_path):
    pack = batch_pack(tmp_path / "pack", {"secret/1": ("", "7")}, {"include/default/n.txt": "{{n}}"},
                      more="constants: {n: 7}\n")
    own = write_tree(tmp_path / "own", {"app.py": "print(open('n.txt').read())"})
    assert judge.result(own, "--problem", pack)["verdict"] == "AC"


def test_a_drivers_misspelt_entry_is_the_packs_fault(judge, tmp_path, pack):
    write_tree(pack, {"include/python3/driver.py": "pass",
                      "judge.json": '{"drivers": {"python3": {"entry": "drivr.py"}}}'})
    own = write_tree(tmp_path / "own", {"app.py": "pass"})
    assert outcome(judge.result(own, "--problem", pack)) == ("JE", "pack_error")


SPINS = "import time\nwhile time.process_time() < 0.3: pass"
RUNNERS = {
    "within_the_limits": ("for _ in range(2): start('pass').wait()", ("AC", "")),
    "sharing_its_memory": ("block = b'x' * (50 << 20)\nfor _ in range(3):\n"
                           " if os.fork() == 0: time.sleep(0.2); os._exit(0)\nos.wait()", ("AC", "")),
    "time_of_all": (f"for _ in range(7): start({SPINS!r}).wait()", ("TLE", "cpu_time")),
    "time_of_children_not_waited_for": (
        f"signal.signal(signal.SIGCHLD, signal.SIG_IGN)\nfor _ in range(7): start({SPINS!r}).wait()",
        ("TLE", "cpu_time")),
    "memory_of_all": ("for _ in range(3): last = start('import time; b = b\"x\" * (40 << 20); time.sleep(2)')\n"
                      "last.wait()", ("MLE", "memory")),
    "number_of_all": ("for _ in range(200):\n if os.fork() == 0: os.execv('/bin/sleep', ['sleep', '2'])",
                      ("RTE", "exit_code")),
}


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("name", RUNNERS)
def test_a_packs_runner_may_start_processes_within_the_limits(judge, tmp_path, name, tier):
    body, expected = RUNNERS[name]
    runner = ("import os, signal, subprocess, sys, time\n"
              f"def start(code): return subprocess.Popen([sys.executable, '-c', code])\n{body}\n")
    pack = batch_pack(tmp_path / "pack", {"secret/1": ("", "")}, {"include/python3/main.py": runner.encode()},
                      memory=512 if name == "number_of_all" else 64)
    own = write_tree(tmp_path / "own", {"app.py": "pass"})
    assert outcome(judge.result(own, "--problem", pack, "--sandbox", tier)) == expected
