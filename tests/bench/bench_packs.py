"""What a student waits for: a right solution to each bundled pack, and an unchanged one."""
import json
import shutil

from measure import ROOT, Bench, Row, duration, medians

SUBMISSIONS = ROOT / "submissions"


def first_right_solution(problem: str) -> str:
    expected = json.loads((SUBMISSIONS / problem / "expected.json").read_text())
    return next(f"{problem}/{name}" for name, result in expected.items() if result["score"] == 100)


def rows(bench: Bench) -> list[Row]:
    found = []
    for problem in sorted(path.name for path in (ROOT / "problems").iterdir()):
        name = first_right_solution(problem)

        def judged() -> float:
            shutil.rmtree(bench.folder / "cache/judge/results", ignore_errors=True)
            return bench.judge("run", SUBMISSIONS / name)
        judged()
        seconds, = medians([judged], 3)
        found.append(Row(f"`{name}`, already built", duration(seconds), "", "about 1 s", seconds < 1.5))

    backtracker = SUBMISSIONS / "mouse/accepted/backtracker"
    bench.judge("run", backtracker)
    again, version = medians([lambda: bench.judge("run", backtracker), lambda: bench.judge("--version")], 101)
    return found + [Row("`judge run` on an unchanged submission; `judge --version`",
                        f"{duration(again)}; {duration(version)}", f"{again / version:.1f}x as long", "5x",
                        again / version < 5)]
