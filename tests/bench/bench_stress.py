"""`judge stress` beside a shell loop that runs the generator, the solution, the program and diff.

The problem is the second largest of 400 numbers. The program is right, so that neither side stops. The loop has no
sandbox, and its programs are built beforehand with the judge's own flags. Cases that the judge has seen before do not
count. The times of the two findings are of the whole command, with a warm cache.
"""
import json
import subprocess
import time
from pathlib import Path

from measure import JUDGE, Bench, Row, duration, medians, write_pack

SECONDS = 3
PYTHON = {
    "pick": "import random, sys\nn, most, seed = map(int, sys.argv[1:])\nrandom.seed(seed)\n"
            "print(n)\nprint(*(random.randint(1, most) for _ in range(n)))\n",
    "sorts": "input()\nprint(sorted(map(int, input().split()))[-2])\n",
    "scans": "import heapq\ninput()\nprint(heapq.nlargest(2, map(int, input().split()))[1])\n",
}
READ = "int n; std::cin >> n; std::vector<int> v(n); for (int& x : v) std::cin >> x; "
CPP_BODIES = {
    "pick": "int n = atoi(w[1]); std::mt19937 r(atoi(w[3])); std::cout << n << '\\n'; "
            "while (n--) std::cout << 1 + r() % atoi(w[2]) << (n ? ' ' : '\\n');",
    "sorts": READ + "std::sort(v.begin(), v.end()); std::cout << v[n - 2] << '\\n';",
    "scans": READ + "std::nth_element(v.begin(), v.end() - 2, v.end()); std::cout << v[n - 2] << '\\n';",
}
CPP = {name: "#include <algorithm>\n#include <iostream>\n#include <random>\n#include <vector>\n"
             f"int main(int, char** w) {{ {body} }}\n" for name, body in CPP_BODIES.items()}
VALIDATOR = "n, numbers = int(input()), input().split()\nassert 2 <= n == len(numbers)\nraise SystemExit(42)\n"
LOOP = """for ((i = 0; ${EPOCHREALTIME//[!0-9]} < $4; i++)); do
  $1 400 1000 $i > in; $2 < in > ans; $3 < in > out; diff ans out || exit
done; echo $i"""
DROPS_REPEATS = "input()\nprint(sorted({-1, *map(int, input().split())})[-2])\n"
SHALLOW_MOUSE = """input()
seen = set()
def search(row, col, depth):
    seen.add((row, col))
    if input("SNIFF\\n") == "YES":
        raise SystemExit(print("FOUND"))
    for way, back, down, right in ("N", "S", -1, 0), ("E", "W", 0, 1), ("S", "N", 1, 0), ("W", "E", 0, -1):
        if depth < 5 and (row + down, col + right) not in seen and input(f"MOVE {way}\\n") == "OK":
            search(row + down, col + right, depth + 1)
            input(f"MOVE {back}\\n")
search(0, 0, 0)
print("NONE")
"""


def throughput(bench: Bench, language: str, ending: str, sources: dict[str, str]) -> Row:
    pack = write_pack(bench.folder / ending, "pass-fail", {
        "generators/generators.yaml": f"data: {{secret: {{data: {{a: 'pick.{ending} 400 1000 {{seed}}'}}}}}}\n",
        f"generators/pick.{ending}": sources["pick"], f"submissions/accepted/sorts.{ending}": sources["sorts"],
        "input_validators/validate.py": VALIDATOR})
    for name, text in sources.items():
        (bench.folder / f"{name}.{ending}").write_text(text)
        if ending == "cpp":
            bench.run("g++", "-O2", "-std=gnu++20", "-static", "-o", name, f"{name}.cpp")
    commands = [f"./{name}" if ending == "cpp" else f"/usr/bin/python3 {name}.py" for name in sources]

    def ours() -> float:
        report = json.loads(bench.output(JUDGE, "stress", f"scans.{ending}", "--problem", pack, "--seconds", SECONDS,
                                         "--json"))
        return float(report["cases"] / report["seconds"])

    def loop() -> float:
        return int(bench.output("bash", "-c", LOOP, "loop", *commands, int((time.time() + SECONDS) * 1e6))) / SECONDS

    ours()
    fast, slow = medians([ours, loop], 5)
    return Row(f"Cases a second of `judge stress`, all in {language}; of a shell loop", f"{fast:.0f}; {slow:.0f}",
               f"{fast / slow:.1f}x as many", "2x", fast / slow >= 2)


def finding(bench: Bench, work: str, source: str, pack: str | Path) -> Row:
    (bench.folder / "wrong.py").write_text(source)
    times = []
    for seed in range(1, 11):
        start = time.perf_counter()
        done = subprocess.run([JUDGE, "stress", "wrong.py", "--problem", pack, f"--seed={seed}", "--json"],
                              cwd=bench.folder, env=bench.env, capture_output=True)
        times.append(time.perf_counter() - start)
        if done.returncode != 1 or not json.loads(done.stdout)["found"]["smallest"]:
            raise RuntimeError(f"seed {seed} gave no smallest case: {done.stdout[-2000:]!r}")
    return Row(f"{work}, the slowest of 10 seeds", duration(max(times)), "", "5 s", max(times) <= 5)


def rows(bench: Bench) -> list[Row]:
    return [throughput(bench, "C++", "cpp", CPP), throughput(bench, "Python", "py", PYTHON),
            finding(bench, "The smallest maze for a mouse that stops at depth 5", SHALLOW_MOUSE, "mouse"),
            finding(bench, "The smallest of 400 numbers for a Python program that drops repeats", DROPS_REPEATS,
                    bench.folder / "py")]
