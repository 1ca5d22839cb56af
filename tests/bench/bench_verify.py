"""`judge verify` beside problemtools, on the packages named in $JUDGE_BENCH_PACKS, separated by colons."""
import os
import shutil
import subprocess
import time
from pathlib import Path

from measure import JUDGE, Bench, Row, duration


def timed(bench: Bench, *command: str | Path) -> float:
    """Either tool exits 1 where it disagrees with a label, which is a finished run all the same."""
    start = time.perf_counter()
    done = subprocess.run(command, cwd=bench.folder, env=bench.env, capture_output=True)
    if done.returncode > 1 or b"Traceback" in done.stderr:
        raise RuntimeError(f"{command} failed: {done.stderr[-2000:]!r}")
    return time.perf_counter() - start


def rows(bench: Bench) -> list[Row]:
    packs = [Path(name).resolve() for name in os.environ.get("JUDGE_BENCH_PACKS", "").split(":") if name]
    if not packs or not shutil.which("verifyproblem"):
        return [Row("Verifying a package, beside problemtools", "needs verifyproblem and $JUDGE_BENCH_PACKS", "")]
    found = []
    for pack in packs:
        shutil.rmtree(bench.folder / "cache", ignore_errors=True)
        ours = timed(bench, JUDGE, "verify", pack, "-j2")
        theirs = timed(bench, "verifyproblem", pack, "-p", "submissions", "-j", "2")
        found.append(Row(f"Verifying `{pack.name}`, cold; `verifyproblem -p submissions -j 2`",
                         f"{duration(ours)}; {duration(theirs)}", f"{theirs / ours:.1f}x faster",
                         "3x", theirs / ours >= 3))
    return found
