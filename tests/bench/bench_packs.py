"""What a student waits for: a right solution to each bundled pack, and an unchanged one. Also how much of its
pack's time limit the slowest of the examples with full marks needs."""
import json
import shutil

from measure import JUDGE, ROOT, Bench, Row, duration, medians

SUBMISSIONS = ROOT / "submissions"


def right_solutions(problem: str) -> list[str]:
    expected = json.loads((SUBMISSIONS / problem / "expected.json").read_text())
    return [f"{problem}/{name}" for name, result in expected.items() if result["score"] == 100]


def share_of_limit(bench: Bench, name: str) -> float:
    result = json.loads(bench.output(JUDGE, "run", SUBMISSIONS / name, "--json"))
    return float(max(test["cpu_ms"] for test in result["tests"]) / result["time_limit_ms"])


def rows(bench: Bench) -> list[Row]:
    found = []
    for problem in sorted(path.name for path in (ROOT / "problems").iterdir()):
        name = right_solutions(problem)[0]

        def judged() -> float:
            shutil.rmtree(bench.folder / "cache/judge/results", ignore_errors=True)
            return bench.judge("run", SUBMISSIONS / name)
        judged()
        seconds, = medians([judged], 3)
        found.append(Row(f"`{name}`, already built", duration(seconds), "", "about 1 s", seconds < 1.5))
        share, slowest = max((share_of_limit(bench, one), one) for one in right_solutions(problem))
        found.append(Row(f"The slowest right solution to {problem}", f"`{slowest.partition('/accepted/')[2]}`",
                         f"{share:.0%} of the limit", "at most 50%", share <= 0.5))

    backtracker = SUBMISSIONS / "mouse/accepted/backtracker"
    bench.judge("run", backtracker)
    again, version = medians([lambda: bench.judge("run", backtracker), lambda: bench.judge("--version")], 101)
    return found + [Row("`judge run` on an unchanged submission; `judge --version`",
                        f"{duration(again)}; {duration(version)}", f"{again / version:.1f}x as long", "5x",
                        again / version < 5)]
