"""Runs the benchmarks, or those named, and prints one Markdown table."""
import importlib
import sys
import tempfile
from pathlib import Path

from measure import Bench


def main() -> int:
    known = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    chosen = sys.argv[1:] or known
    if not set(chosen) <= set(known):
        print(f"the benchmarks are: {', '.join(known)}", file=sys.stderr)
        return 2
    print("| Work | Measured | Ratio | Target | Met |\n| --- | --- | --- | --- | --- |")
    for name in chosen:
        with tempfile.TemporaryDirectory(prefix="judge-bench-") as folder:
            for row in importlib.import_module(f"bench_{name}").rows(Bench(Path(folder))):
                met = {True: "yes", False: "no", None: ""}[row.met]
                print(f"| {row.work} | {row.figures} | {row.ratio} | {row.target} | {met} |", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
