"""What the benchmarks share: a scratch folder, the built judge, and timing."""
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("JUDGE_BUILD", ROOT / "build"))
JUDGE = BUILD / "bin" / "judge"


@dataclass
class Row:
    """One line of the table: what was measured, the figures, and how they stand to the target."""
    work: str
    figures: str
    ratio: str
    target: str = ""
    met: bool | None = None


class Bench:
    """Given to each module's `rows`. Its folder is empty at first, and holds the judge's cache."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.env = {**os.environ, "XDG_CACHE_HOME": str(folder / "cache"), "XDG_CONFIG_HOME": str(folder / "config")}

    def output(self, *command: str | Path | int) -> str:
        """What a command prints. It must succeed."""
        done = subprocess.run([str(word) for word in command], cwd=self.folder, env=self.env, capture_output=True)
        if done.returncode != 0:
            raise RuntimeError(f"{command} exited with {done.returncode}: {(done.stdout + done.stderr)[-2000:]!r}")
        return done.stdout.decode(errors="replace")

    def run(self, *command: str | Path | int) -> float:
        """The seconds that a command takes. It must succeed."""
        start = time.perf_counter()
        self.output(*command)
        return time.perf_counter() - start

    def judge(self, *args: str | Path | int) -> float:
        return self.run(JUDGE, *args)


def write_pack(folder: Path, kind: str, files: dict[str, str]) -> Path:
    metadata = f"problem_format_version: 2025-09\ntype: {kind}\nlimits:\n  time_limit: 10\n"
    for name, text in {"problem.yaml": metadata, **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def medians(trials: Sequence[Callable[[], float]], rounds: int) -> list[float]:
    """Each trial's median. They take turns, so that a change in the machine's load falls on all alike."""
    samples = [[trial() for trial in trials] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*samples)]


def duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:.1f} us"
    return f"{seconds * 1e3:.2f} ms" if seconds < 1 else f"{seconds:.2f} s"
