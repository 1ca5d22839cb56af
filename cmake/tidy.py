"""Runs clang-tidy on each file of build/compile_commands.json whose path matches the optional regex.

clang-tidy takes as long as the compiler, so a pass is remembered as ccache remembers a build: by the
preprocessed text with its comments, the flags, the settings and the tool's version.
"""
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "judge-tidy"
# libstdc++ 12's stable_sort calls a function that it deprecates itself. GCC still reports our own such calls.
TIDY = ["clang-tidy-19", "-p", str(ROOT / "build"), "--quiet", "--extra-arg=-Wno-unknown-warning-option",
        "--extra-arg=-Wno-deprecated-declarations"]


def passes(entry: dict[str, str], settings: bytes) -> bool:
    words = shlex.split(entry["command"])
    flags = words[:words.index("-o")]
    text = subprocess.check_output([*flags, "-E", "-C", entry["file"]], cwd=entry["directory"])
    content = (settings + " ".join(flags).encode() + text).replace(bytes(ROOT), b"")
    stamp = PASSED / hashlib.sha256(content).hexdigest()
    if stamp.exists():
        return True
    done = subprocess.run([*TIDY, entry["file"]], capture_output=True, text=True)
    if done.returncode == 0:
        stamp.touch()
    else:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    pattern = sys.argv[1] if len(sys.argv) > 1 else ""
    entries = json.loads((ROOT / "build/compile_commands.json").read_text())
    chosen = [entry for entry in entries if re.search(pattern, entry["file"])]
    settings = (ROOT / ".clang-tidy").read_bytes() + subprocess.check_output([TIDY[0], "--version"])
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda entry: passes(entry, settings), chosen))
    print(f"clang-tidy: {results.count(True)} of {len(results)} files are clean")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
