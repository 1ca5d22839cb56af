"""Repeats the examples whose verdicts a race would change, beside a load on every core. Exits 1 if any changes.

Each runs on both tiers against the built-in oracle, and on the best tier against that oracle as a pack's own
interactor. Usage: soak.py [ROUNDS]
"""
import collections
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
JUDGE = Path(os.environ.get("JUDGE_BUILD", ROOT / "build")) / "bin" / "judge"
EXAMPLES = {"wrong_answer/bad_line_then_crash": "WA", "run_time_error/crash_after_answer": "RTE",
            "wrong_answer/early_exit": "WA", "time_limit_exceeded/no_flush": "TLE",
            "accepted/slow_but_honest": "AC"}


def write_mazes(folder: Path, rounds: int) -> list[str]:
    """The first sample under different titles, since the judge runs equal tests once."""
    maze = (ROOT / "problems/mouse/data/sample/01.in").read_text()
    for number in range(rounds):
        (folder / f"{number}.in").write_text(f"Round {number}\n{maze}")
    return [f"--input={number}.in" for number in range(rounds)]


def soak(folder: Path, rounds: int) -> bool:
    inputs = write_mazes(folder, rounds)
    env = {**os.environ, "XDG_CACHE_HOME": str(folder / "cache")}
    subprocess.run([JUDGE, "export", "mouse", "--kattis", "--out", "exported"], cwd=folder, check=True,
                   stdout=subprocess.DEVNULL)
    settings = {"namespaces": ["--sandbox=namespaces"], "landlock": ["--sandbox=landlock"],
                "interactor": ["--problem=exported/mouse"]}
    stable = True
    for name, verdict in EXAMPLES.items():
        for setting, flags in settings.items():
            done = subprocess.run([JUDGE, "run", ROOT / "submissions/mouse" / name, "--json", *flags, *inputs],
                                  cwd=folder, env=env, stdout=subprocess.PIPE)
            seen = collections.Counter((test["verdict"], test["reason"]) for test in json.loads(done.stdout)["tests"])
            same = [(got, count) for (got, _), count in seen.items()] == [(verdict, rounds)]
            print(f"{'stable ' if same else 'CHANGED'} {name} ({setting}): {dict(seen)}", flush=True)
            stable = stable and same
    return stable


def main() -> int:
    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    spin = f"import os\nwhile os.getppid() == {os.getpid()}: pass"
    load = [subprocess.Popen([sys.executable, "-c", spin], start_new_session=True) for _ in os.sched_getaffinity(0)]
    try:
        with tempfile.TemporaryDirectory(prefix="judge-soak-") as folder:
            return 0 if soak(Path(folder), rounds) else 1
    finally:
        for process in load:
            process.kill()
            process.wait()


if __name__ == "__main__":
    sys.exit(main())
