"""Runs the built `judge`, and writes the files that tests give it."""
import json
import os
import subprocess
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("JUDGE_BUILD", ROOT / "build"))
JUDGE = BUILD / "bin" / "judge"


class Judge:
    def __init__(self, cache, cwd):
        self.cwd = cwd
        self.env = {**os.environ, "XDG_CACHE_HOME": str(cache), "XDG_CONFIG_HOME": str(cwd / "config")}
        self.env.pop("GITHUB_STEP_SUMMARY", None)

    def __call__(self, *args, status=0, env=None, **options):
        """The finished process. Fails the test unless it exits with `status`; None allows any."""
        done = subprocess.run([JUDGE, *map(str, args)], cwd=self.cwd, env={**self.env, **(env or {})},
                              capture_output=True, text=True, timeout=600, **options)
        assert status in (None, done.returncode), f"exit {done.returncode}\n{done.stdout}\n{done.stderr}"
        return done

    def result(self, *args, **options):
        """The result of `judge run ARGS --json`."""
        done = self("run", *args, "--json", status=None, **options)
        result = json.loads(done.stdout)
        assert done.returncode == {"AC": 0, "JE": 3}.get(result.get("verdict"), 1), done.stderr
        return result


def write_tree(folder, files):
    """Writes {name: text or bytes} below `folder`, which it returns. Text is dedented."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode())
    return folder
