"""Grading a class: what an unchanged regrade costs, and how time and memory grow with the class."""
import subprocess
import time
from pathlib import Path

from measure import JUDGE, ROOT, Bench, Row, duration

EXAMPLE = ROOT / "submissions/mouse/accepted/recursive.c"


def make_class(folder: Path, size: int) -> None:
    """Programs that differ in their code, so that no build or result is shared."""
    folder.mkdir()
    source = EXAMPLE.read_text()
    for number in range(size):
        (folder / f"student{number:04}.c").write_text(f"{source}\nint {folder.name}_{number} = {number};\n")


def peak_bytes(pid: int) -> int:
    for line in Path(f"/proc/{pid}/status").read_text().splitlines():
        if line.startswith("VmHWM:"):
            return int(line.split()[1]) * 1024
    return 0  # it has ended


def grade(bench: Bench, name: str, *options: str) -> tuple[float, int]:
    """The seconds, and the judge's own peak memory: wait4 would report its largest child's, a compiler's."""
    command = [str(JUDGE), "grade", name, "--out", f"{name}-report", *options]
    start = time.perf_counter()
    peak = 0
    with subprocess.Popen(command, cwd=bench.folder, env=bench.env, stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, peak_bytes(process.pid))
            time.sleep(0.005)
    seconds = time.perf_counter() - start
    grades = (bench.folder / f"{name}-report/grades.csv").read_text()
    if process.returncode != 0 or grades.count(",graded,AC,") != len(list((bench.folder / name).iterdir())):
        raise RuntimeError(f"{command} did not accept everyone")
    return seconds, peak


def rows(bench: Bench) -> list[Row]:
    for name, size in [("warm", 2), ("whole", 100), ("small", 100), ("large", 1000)]:
        make_class(bench.folder / name, size)
    grade(bench, "warm", "--problem", "mouse")  # proves the toolchain, which happens once on a machine
    first, _ = grade(bench, "whole", "--problem", "mouse")
    again, _ = grade(bench, "whole", "--problem", "mouse")
    # One group keeps the thousand cheap, and gives the judge's own work more weight, not less.
    (bench.folder / "course.json").write_text('{"assignments": [{"problem": "mouse", "groups": ["trees"]}]}')
    small, _ = grade(bench, "small", "--course", "course.json")
    large, peak = grade(bench, "large", "--course", "course.json")
    return [
        Row("Unchanged regrade of 100 C solutions to mouse", f"{duration(again)}, first {duration(first)}",
            f"{again / first:.1%}", "under 2%", again < 0.02 * first),
        Row("1,000 distinct submissions against 100", f"{duration(large)}, {duration(small)}",
            f"{large / small:.1f}x", "at most 12x", large <= 12 * small),
        Row("The judge's own memory, grading 1,000", f"{peak / 1e6:.0f} MB", "",
            "under 200 MB", peak < 200e6),
    ]
