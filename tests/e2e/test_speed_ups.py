"""Every speed-up gives the same results on as off: the precompiled header, the cache, running in parallel, and the
build of a suite that submissions with equal headers share."""
import json

from harness import write_tree
from packs import batch_pack
from suites import new_pack

ALL = "#include <bits/stdc++.h>\n"
MAIN = "int main() { int n; std::cin >> n; std::cout << 2 * n; }\n"
PROGRAMS = {
    **{f"a{i}": {"main.cpp": f"{ALL}{MAIN}// {i}"} for i in range(2)},
    "extensions_after": {"main.cpp": f"{ALL}#include <bits/extc++.h>\n{MAIN}"},
    "extensions_alone": {"main.cpp": f"// not <bits/stdc++.h>\n#include <bits/extc++.h>\n{MAIN}"},
    "twice": {"main.cpp": ALL + ALL + MAIN},
    "again_in_a_header": {"main.cpp": f'{ALL}#include "own.h"\n{MAIN}', "own.h": ALL},
    "macro_before": {"main.cpp": f"#define NDEBUG\n{ALL}struct A {{ A() {{ assert(false); }} }} a;\n{MAIN}"},
    "pragma_before": {"main.cpp": f"#pragma pack(1)\n{ALL}int main() {{ std::cout << sizeof(std::pair<char, int>); }}"},
    "own_copy": {"main.cpp": f"{ALL}int main() {{ std::cout << OWN; }}",
                 "bits/stdc++.h": "#include <iostream>\n#define OWN 42\n"},
    "warning": {"main.cpp": f"{ALL}int none() {{}}\n{MAIN}"},
    "error": {"main.cpp": f"{ALL}int main() {{ std::vector<int>().push(1); }}"},
    "partly_right": {"main.py": "print(42)"},
    "crash": {"main.py": "print(1 // (int(input()) - 35) + 43)"},
}


def essentials(result):
    tests = [(test["name"], test["verdict"], test["message"], test.get("stderr")) for test in result["tests"]]
    return [result.get(key) for key in ("verdict", "reason", "message", "score", "groups", "compiler_output")], tests


def test_a_class_gets_the_results_that_each_would_get_alone(cold_judge, tmp_path):
    cases = {"secret/1": ("21", "42"), "secret/2": ("21", "42"), "secret/3": ("35", "70"), "secret/4": ("1", "2")}
    pack = batch_pack(tmp_path / "pack", cases, kind="scoring", time_limit=5)
    for student, files in PROGRAMS.items():
        write_tree(tmp_path / "class" / student, files)
    alone = {student: essentials(cold_judge.result(f"class/{student}", "--problem", pack, "--no-cache", "-j1"))
             for student in PROGRAMS}
    assert {summary[0] for summary, _ in alone.values()} == {"AC", "WA", "RTE", "CE"}
    assert alone["extensions_after"][0][0] == "AC"
    for cached in (False, True):
        cold_judge("grade", "class", "--problem", pack, "--out", "out", "--no-similarity")
        rows = json.loads((tmp_path / "out/results.json").read_text())["submissions"]
        assert {row["student"]: essentials(row["result"]) for row in rows} == alone
        assert all(test.get("cached", False) == cached for row in rows for test in row["result"]["tests"])
    assert json.loads(cold_judge("cache", "--json").stdout)["kinds"]["headers"]["entries"] == 1


def test_submissions_share_a_suites_build_only_if_their_headers_are_equal(judge, tmp_path):
    def calc(inner=2, outer=2):
        return {"calc.h": '#include "more/inner.h"\nint outer(int n);\n',
                "more/inner.h": f"inline int inner(int n) {{ return {inner} * n; }}\n",
                "calc.cpp": f"int outer(int n) {{ return {outer} * n; }}\n"}
    suite = {"calc_test.cpp": '#include <gtest/gtest.h>\n#include "calc.h"\n'
                              "TEST(Calc, Inner) { EXPECT_EQ(inner(21), 42); }\n"
                              "TEST(Calc, Outer) { EXPECT_EQ(outer(21), 42); }\n"}
    pack, _ = new_pack(judge, suite, calc())
    for student, files in {"right": calc(), "other_header": calc(inner=3), "other_source": calc(outer=3)}.items():
        write_tree(tmp_path / "class" / student, files)
    judge("grade", "class", "--problem", pack, "--out", "out", "--no-similarity")
    rows = json.loads((tmp_path / "out/results.json").read_text())["submissions"]
    assert {row["student"]: [test["verdict"] for test in row["result"]["tests"]] for row in rows} == {
        "right": ["AC", "AC"], "other_header": ["WA", "AC"], "other_source": ["AC", "WA"]}
