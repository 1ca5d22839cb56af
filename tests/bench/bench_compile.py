"""A class of distinct C++ solutions that include <bits/stdc++.h>, beside a plain compile-and-run loop."""
import os
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measure import JUDGE, Bench, Row, duration, medians, write_pack

STUDENTS = 100
FEW = 20
TESTS = 10
SOLUTION = """#include <bits/stdc++.h>
using namespace std;
int main() {
  vector<long> numbers_ID(istream_iterator<long>(cin), {});
  sort(numbers_ID.begin(), numbers_ID.end());
  cout << numbers_ID.back() - numbers_ID.front() + ID - ID << endl;
}
"""


def write_class(folder: Path, students: int) -> Path:
    folder.mkdir()
    for number in range(students):
        (folder / f"student{number}.cpp").write_text(SOLUTION.replace("ID", str(number)))
    return folder


def plain_loop(sources: Path, pack: Path, cores: int) -> float:
    def one(source: Path) -> None:
        binary = sources.parent / source.stem
        subprocess.run(["g++", "-O2", "-std=gnu++20", source, "-o", binary], check=True)
        for case in pack.glob("data/secret/*.in"):
            with case.open() as stdin:
                if subprocess.check_output([binary], stdin=stdin, text=True) != case.with_suffix(".ans").read_text():
                    raise RuntimeError(f"{source} fails {case}")
    start = time.perf_counter()
    with ThreadPoolExecutor(cores) as pool:
        list(pool.map(one, sources.iterdir()))
    return time.perf_counter() - start


def rows(bench: Bench) -> list[Row]:
    cores = sorted(os.sched_getaffinity(0))
    pack = write_pack(bench.folder / "spread", "pass-fail", {
        f"data/secret/{i}.{ending}": text
        for i in range(TESTS) for ending, text in (("in", f"{i} 50"), ("ans", f"{50 - i}\n"))})
    whole, few = write_class(bench.folder / "whole", STUDENTS), write_class(bench.folder / "few", FEW)
    ours = bench.judge("grade", whole, "--problem", pack, "--out", "out")
    theirs = plain_loop(whole, pack, len(cores))

    def on_cores(count: int) -> float:
        for kind in ("builds", "results"):
            shutil.rmtree(bench.folder / "cache/judge" / kind)
        return bench.run("taskset", "-c", ",".join(map(str, cores[:count])),
                         JUDGE, "grade", few, "--problem", pack, "--out", "few-out")
    one, two = medians([lambda: on_cores(1), lambda: on_cores(2)], 3)
    return [Row(f"{STUDENTS} distinct C++ solutions, cold; a plain loop on as many cores",
                f"{duration(ours)}; {duration(theirs)}", f"{theirs / ours:.1f}x faster", "2.5x", theirs / ours >= 2.5),
            Row(f"{FEW} of them on two cores; on one", f"{duration(two)}; {duration(one)}", f"{one / two:.2f}x faster",
                "1.8x", one / two >= 1.8)]
