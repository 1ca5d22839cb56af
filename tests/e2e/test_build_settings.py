"""What any pack may ask for in judge.json: libraries, a build tool, and groups under a memory checker."""
import json
import subprocess
import zipfile

import pytest

from harness import write_tree
from packs import batch_pack, c_program, outcome
from suites import TIERS

GROUPS = {f"data/secret/{name}/test_group.yaml": "max_score: 50\n" for name in ("memory", "plain")}


def pack_with(folder, files=None, **settings):
    return batch_pack(folder / "pack", {"secret/memory/1": ("1", "ok"), "secret/plain/1": ("2", "ok")},
                      {"judge.json": json.dumps(settings), **GROUPS, **(files or {})}, kind="scoring", time_limit=5,
                      memory=256)


@pytest.mark.parametrize("library, files", [
    ("numpy", {"a.py": "import numpy\nprint('ok' if numpy.linalg.det(numpy.eye(3)) == 1 else 'no')\n"}),
    ("-lsodium", {"a.c": '#include <sodium.h>\nint main(void) { puts(sodium_version_string() ? "ok" : "no"); }\n'}),
    ("hamcrest.jar", {"A.java": 'class A { public static void main(String[] a) { '
                                'System.out.println(org.hamcrest.Matchers.is(1).matches(1) ? "ok" : "no"); } }'})])
def test_a_library_is_there_only_if_the_pack_names_it(judge, tmp_path, library, files):
    submission = write_tree(tmp_path / "submission", files)
    assert judge.result(submission, "--problem", pack_with(tmp_path))["score"] == 0
    pack = pack_with(tmp_path, libraries=[library, "-lm"])
    assert [judge.result(submission, "--problem", pack, "--sandbox", tier)["score"] for tier in TIERS] == [100, 100]


@pytest.mark.parametrize("library, file, package", [
    ("no_such", "a.py", "python3-no-such"), ("-lnosuch", "a.c", "libnosuch-dev"),
    ("nosuch.jar", "A.java", "libnosuch-java"),
    ({"name": "-lnosuch", "package": "other-dev"}, "a.cpp", "other-dev")])
def test_a_missing_library_is_the_packs_error(judge, tmp_path, library, file, package):
    source = "class A { public static void main(String[] a) {} }" if file == "A.java" else "x"
    result = judge.result(write_tree(tmp_path / "submission", {file: source}), "--problem",
                          pack_with(tmp_path, libraries=[library]))
    assert outcome(result) == ("JE", "pack_error") and f"sudo apt install {package}" in result["message"]


def test_a_jar_in_the_pack(judge, tmp_path):
    write_tree(tmp_path, {"course/Lib.java": 'package course; public class Lib { public static String OK = "ok"; }'})
    subprocess.run("javac course/Lib.java && jar cf lib.jar course/Lib.class", shell=True, cwd=tmp_path, check=True)
    pack = pack_with(tmp_path, {"include/java/lib/course.jar": (tmp_path / "lib.jar").read_bytes()},
                     libraries=["lib/course.jar"])
    source = "class A { public static void main(String[] a) { System.out.println(course.Lib.OK); } }"
    assert judge.result(write_tree(tmp_path / "submission", {"A.java": source}), "--problem", pack)["score"] == 100


MAIN = ('#include <stdio.h>\n#include <stdlib.h>\n'
        'int main(void) { for (int i = 0; i < 9; ++i) malloc(9); puts(WORD); }\n')
PROJECTS = {
    "make": {"Makefile": "app: src/main.c\n\tgcc -DWORD='\"ok\"' -o $@ $<\n"},
    "cmake": {"CMakeLists.txt": 'cmake_minimum_required(VERSION 3.10)\nproject(app C)\nadd_executable(app src/main.c)\n'
                                'target_compile_definitions(app PRIVATE WORD="ok")\n'}}


@pytest.mark.parametrize("tool", PROJECTS)
def test_a_build_tool(judge, tmp_path, tool):
    files = {**PROJECTS[tool], "src/main.c": MAIN, "src/unused.c": "no C at all", "app": "#!/bin/sh\necho stale\n"}
    submission = write_tree(tmp_path / "submission", files)
    pack = pack_with(tmp_path, build={"tool": tool, "output": "app"})
    assert [judge.result(submission, "--problem", pack, "--sandbox", tier, "--no-cache")["score"]
            for tier in TIERS] == [100, 100]
    pack_with(tmp_path, build={"tool": tool, "output": "app"}, memory_check={"groups": ["memory"]})
    assert outcome(judge.result(submission, "--problem", pack)) == ("RTE", "memory_leak")
    pack_with(tmp_path, build={"tool": tool, "output": "other"})
    assert f"{tool} did not make other" in judge.result(submission, "--problem", pack)["message"]
    write_tree(submission, {"src/main.c": "int main(void) { oops; }\n"})
    assert "main.c:1" in judge.result(submission, "--problem", pack)["message"]


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("tool", ["sanitizers", "valgrind"])
def test_a_memory_check(judge, tmp_path, tool, tier):
    pack = pack_with(tmp_path, memory_check={"tool": tool, "groups": ["memory"]})

    def judged(body):
        program = c_program(tmp_path / "submission", f'{body}\nputs("ok");')
        result = judge.result(program, "--problem", pack, "--sandbox", tier)
        return result["score"], result["reason"], "main.c:10" in result["message"]

    assert judged("free(malloc(9));") == (100, "", False)
    assert judged("for (int i = 0; i < 9; ++i) malloc(9);") == (50, "memory_leak", True)
    assert judged("char* text = malloc(9); text[9] = 1; free(text);") == (50, "memory_error", True)
    assert judged("#ifndef __OPTIMIZE__\nvoid absent(void); absent();\n#endif") == (50, "memory_check_build", False)


def test_a_result_is_not_reused_once_a_library_has_changed(cold_judge, tmp_path):
    jar = tmp_path / "jars/course.jar"
    jar.parent.mkdir()
    pack = pack_with(tmp_path, libraries=[str(jar)])
    submission = write_tree(tmp_path / "submission", {"A.java": """
        class A { public static void main(String[] a) throws Exception {
          System.out.write(A.class.getResourceAsStream("word").readAllBytes()); } }"""})
    for word, score in (("ok", 100), ("no", 0)):
        with zipfile.ZipFile(jar, "w") as archive:
            archive.writestr("word", word + "\n")
        assert cold_judge.result(submission, "--problem", pack)["score"] == score


@pytest.mark.parametrize("settings, complaint", [
    ({"libraries": ["a b"]}, "not a Python module"),
    ({"build": {"tool": "ninja", "output": "a"}}, "must be make or cmake"),
    ({"build": {"tool": "make"}}, "name the file"), ({"memory_check": {"groups": ["leaks"]}}, "not a group")])
def test_faulty_settings(judge, tmp_path, settings, complaint):
    result = judge.result(c_program(tmp_path / "submission", ""), "--problem", pack_with(tmp_path, **settings))
    assert outcome(result) == ("JE", "pack_error") and complaint in result["message"]
