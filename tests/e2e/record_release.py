"""Pins a release for test_released_*.py, in fixtures/release_NAME. Never record over one that is out.

    JUDGE_BUILD=its/build /usr/bin/python3 tests/e2e/record_release.py NAME

Add what the release brought to release_inputs.py first.
"""
import contextlib
import json
import signal
import sqlite3
import sys
import tempfile
from datetime import datetime, timedelta, timezone
from pathlib import Path

from harness import BUILD, ROOT, Judge, write_tree
from release_inputs import FILES, SCENARIOS
from released import FIXTURES, PROGRAMS, TYPES, Stage, commands_of, start_daemon
from serving import Caller

# Wording, measurements, and what differs from run to run or machine to machine.
LOOSE = {"message", "judge_message", "error", "errors", "warnings", "mismatches", "details", "note", "notes", "output",
         "compiler_output", "stderr", "html", "cpu_ms", "wall_ms", "memory_kib", "sandbox", "token", "submitted_at",
         "created_at", "revision", "similarity", "tokens", "matches", "skipped", "body", "junit.xml", "index.html",
         "summary.md", "fingerprint", "server_time", "csv", "statement_html"}


def types_of(value):
    if isinstance(value, dict):
        return {key: types_of(item) for key, item in value.items() if key != "cached"}
    if isinstance(value, list) and value:
        return {"<each>": list({json.dumps(item): item for item in map(types_of, value)}.values())}
    return TYPES[type(value)]


def values_of(value, key=""):
    if key.rpartition(" ")[2] in LOOSE and not (key == "body" and isinstance(value, dict)):
        return types_of(value)
    if isinstance(value, dict):
        # A program is killed when its interactor rejects it, so it may or may not get to write a last error.
        by_chance = {"cached", "stderr"} if value.get("reason") == "rejected" else {"cached"}
        return {key: values_of(item, key) for key, item in value.items() if key not in by_chance}
    return [values_of(item) for item in value] if isinstance(value, list) else value


def record_step(stage, line):
    mark, line = (line[0], line[1:]) if line[0] in "~=" else ("", line)
    step = {"run" if "judge" in line.split()[:2] else "call": line}
    gave = stage.take(step)
    kept = {"~": types_of, "=": dict, "": values_of}[mark](gave)
    return {**step, "gave": {**kept, "status": gave["status"]}}


@contextlib.contextmanager
def scratch():
    """A judge in an empty folder, and a list of services to stop."""
    services = []
    with tempfile.TemporaryDirectory() as folder:
        try:
            yield Judge(cache=Path(folder, "cache"), cwd=Path(folder)), services
        finally:
            for service in services:
                service.stop()


def save(release, name, content):
    """As text, or as JSON with a line for each item."""
    if isinstance(content, dict):
        content = "{\n" + ",\n".join(json.dumps({key: item})[1:-1] for key, item in content.items()) + "\n}\n"
    elif isinstance(content, list):
        content = "[\n" + ",\n".join(map(json.dumps, content)) + "\n]\n"
    for place in (ROOT, BUILD.parent, Path(tempfile.gettempdir()), Path.home()):
        assert f"{place}/" not in content, f"{name} names {place}"
    (release / name).write_text(content)


def made_packs(judge):
    judge("new", "largest", status=0)
    judge("new", "guess", "--interactive", status=0)
    judge("export", "--student", "./largest", "./guess", "--out", "handout", status=0)
    return {str(path.relative_to(judge.cwd)): path.read_text() for folder in ("largest", "guess", "handout")
            for path in sorted((judge.cwd / folder).rglob("*")) if path.is_file()}


def teach_a_course(judge, services):
    """Fills the data folder, and gives the tokens."""
    def ago(hours):
        return (datetime.now(timezone.utc) - timedelta(hours=hours)).isoformat(timespec="seconds")

    def admin(*words):
        return judge("admin", *words, "--server", daemon.url, "--token", teacher.token, status=0).stdout

    daemon = start_daemon(judge, services)
    teacher = daemon.instructor
    tokens = {"course-admin": teacher.token, "worker01": daemon.user("worker01", "worker").token}
    tokens.update((row.split(",")[0], row.split(",")[-1]) for row in admin("roster", "roster.csv").splitlines()[1:])
    teacher("DELETE", "users/student08/tokens")
    admin("load", "./sum")
    admin("load", "./strict")
    admin("withdraw", "strict")
    write_tree(judge.cwd, {"served.json": json.dumps({
        "time_zone": "UTC", "late": {"percent_per_day": 10}, "partners": [["student05", "student06"]],
        "assignments": [
            {"name": "Small", "problem": "sum", "groups": ["small"], "points": 20, "due": ago(36),
             "extensions": {"student02": 2}},
            {"name": "Whole", "problem": "sum", "due": ago(-36),
             "written": {"points": 10, "scores": "written.csv", "column": "Essay"}}]})})
    admin("course", "served.json")
    for number, file in [(1, "partly"), (1, "long"), (2, "partly"), (3, "broken"), (4, "wrong"), (4, "long")]:
        Caller(daemon, tokens[f"student0{number}"]).judged(FILES[f"{file}.py"])
    # A freeze long ago has begun by any clock that the tests may run under.
    admin("contest", "--scoreboard", "icpc", "--start", "2020-01-01T00:00Z", "--freeze", "2020-01-02T00:00Z",
          "--end", ago(-1), "--penalty", "7", "--anonymous", "true")
    write_tree(judge.cwd / "sum/data/secret", {"large/test_group.yaml": "max_score: 70\n",
                                               "small/test_group.yaml": "max_score: 30\n"})
    admin("load", "./sum")
    admin("rejudge", "sum", "--user", "student01", "--apply")
    admin("rejudge", "sum")  # left undecided
    daemon.stop(signal.SIGTERM)
    daemon = start_daemon(judge, services, workers=False)
    Caller(daemon, tokens["student05"]).submit(FILES["right.py"])  # left queued
    daemon.stop(signal.SIGTERM)
    return tokens


def record_data(release, judge, services):
    """Gives the queued job's number and hashes."""
    save(release, "tokens.json", teach_a_course(judge, services))
    with contextlib.closing(sqlite3.connect(judge.cwd / "data/judge.sqlite")) as db:
        bundled = "FROM problems WHERE name NOT IN ('sum', 'strict')"  # too large to keep
        db.executescript(f"DELETE FROM blobs WHERE hash IN (SELECT version {bundled}); DELETE {bundled}")
        version, = db.execute("PRAGMA user_version").fetchone()
        save(release, "data.sql", "\n".join([*db.iterdump(), f"PRAGMA user_version = {version};\n"]))
        return dict(zip(("{job}", "{source}", "{pack}"), db.execute(
            "SELECT jobs.id, source, version FROM jobs JOIN submissions ON submissions.id = submission "
            "JOIN problems ON name = problem").fetchone()))


def record(release):
    release.mkdir()
    save(release, "commands.json", {name: item for program in PROGRAMS for name, item in commands_of(program).items()})
    with scratch() as (judge, services):
        save(release, "files.json", {**FILES, **made_packs(judge)})
        Stage(release, judge, services)
        job = record_data(release, judge, services)
    with scratch() as (judge, services):
        stage = Stage(release, judge, services).serve()
        paths = {"/": ["get"], "/static/{path}": ["get"], **stage.daemon.anyone("GET", "openapi.json")["paths"]}
        routes = [f"{method.upper()} {path}" for path in paths for method in paths[path] if method != "parameters"]
        save(release, "routes.json", [{"admitted": route, "gave": stage.admitted(route)} for route in routes])
    for name, script in SCENARIOS.items():
        for placeholder, value in job.items():
            script = script.replace(placeholder, str(value))
        with scratch() as (judge, services):
            stage = Stage(release, judge, services)
            if name in ("stored", "api", "clients", "worker"):
                stage.serve(workers=name != "worker")
            lines = [" ".join(line.split()) for line in script.strip().splitlines()]
            save(release, f"{name}.json", [record_step(stage, line) for line in lines])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    record(FIXTURES / f"release_{sys.argv[1]}")
