"""Replays what record_release.py saw a release do, and says what has been lost since.

A scenario is a list of steps. A step has a command line (`run`) or a request (`call`), and what it `gave`.
"""
import contextlib
import csv
import io
import json
import re
import shlex
import sqlite3
import subprocess
from pathlib import Path

from harness import BUILD, JUDGE, write_tree
from serving import Caller, Daemon, tar
from test_server_nats import Broker

FIXTURES = Path(__file__).parent / "fixtures"
RELEASES = sorted(FIXTURES.glob("release_*"))
PROGRAMS = {"judge": JUDGE, "judge-server": BUILD / "libexec/judge/judge-server"}
TYPES = {dict: "<object>", list: "<array>", str: "<string>", int: "<number>", float: "<number>", bool: "<boolean>",
         type(None): None}
CLOSED_LISTS = {"tests", "groups", "submissions", "missing", "rows", "cells", "items", "dialogue"}


def lost(then, now, path=""):
    """Yields a line for each part of `then` that `now` lacks.

    Objects may gain keys, and lists items, but for the CLOSED_LISTS. "<number>" stands for any number, and so on.
    {"<each>": [...]} stands for a list that has a match for each of those, anywhere.
    """
    if isinstance(then, dict) and isinstance(now, list) and "<each>" in then:
        for item in then["<each>"]:
            yield from min((list(lost(item, one, f"{path}[]")) for one in now), key=len, default=[f"{path} is empty"])
    elif isinstance(then, dict) and isinstance(now, dict) and "<each>" not in then:
        for key, value in then.items():
            yield from lost(value, now[key], f"{path}.{key}") if key in now else [f"{path}.{key} is gone"]
    elif isinstance(then, list) and isinstance(now, list) and path.rpartition(".")[2] in CLOSED_LISTS:
        if len(then) != len(now):
            yield f"{path} had {len(then)} items, and has {len(now)}"
        for index, pair in enumerate(zip(then, now)):
            yield from lost(*pair, f"{path}[{index}]")
    elif isinstance(then, list) and isinstance(now, list):
        rest = iter(now)
        for item in then:
            if all(any(lost(item, one)) for one in rest):
                yield f"{path} has lost or moved {item!r}: {now!r}"
                break
    elif then != TYPES[type(now)] and (then != now or TYPES[type(then)] != TYPES[type(now)]):
        yield f"{path} was {then!r}, and is {now!r}"


def commands_of(program, *words):
    """{command: {"offers": [...], "needs": [...]}} for a command and all below it, from their --help."""
    text = subprocess.run([PROGRAMS[program], *words, "--help"], capture_output=True, text=True, check=True).stdout
    offers, needs, below = [], [], {}
    for title, section in re.findall(r"^(Positionals|Options|Subcommands):\n((?:  .*\n)+)", text, re.M):
        for place, entry in enumerate(re.findall(r"^  (\S+(?: \S+)*)", section, re.M), 1):
            first, *rest = entry.split()
            if title == "Subcommands":
                below.update(commands_of(program, *words, first.rstrip(",")))
                continue
            names = first.split(",") if title == "Options" else [f"positional {place}"]
            choices = re.search(r":\{(.*)\}", entry)
            for name in names:
                offers.append(f"{name} VALUE" if rest and title == "Options" else name)
                offers += [f"{name} is {other}" for other in names if other > name]
                offers += [f"{name} repeats"] * ("..." in rest)
                offers += [f"{name} {choice}" for choice in (choices[1].split(",") if choices else [])]
                needs += [name] * ("REQUIRED" in rest)
    return {" ".join([program, *words]): {"offers": offers, "needs": needs}, **below}


def parsed(text, form):
    """The data in a text, if its form is JSON or CSV."""
    if "csv" in form:
        table = csv.DictReader(io.StringIO(text))
        return {"columns": table.fieldnames, "rows": list(table)}
    return json.loads(text) if "json" in form else text


class Stage:
    """A working folder with a release's files, and on demand a daemon with its data."""

    def __init__(self, release, judge, services):
        self.release, self.judge, self.services = release, judge, services
        write_tree(judge.cwd, {name: text.encode() for name, text in self.read("files").items()})

    def read(self, name):
        return json.loads((self.release / f"{name}.json").read_text())

    def serve(self, workers=True):
        """Without workers, what was queued stays so, and the routes for remote workers are open."""
        (self.judge.cwd / "data").mkdir()
        with contextlib.closing(sqlite3.connect(self.judge.cwd / "data/judge.sqlite")) as db:
            db.executescript((self.release / "data.sql").read_text())
        self.daemon = start_daemon(self.judge, self.services, workers)
        self.tokens = {"nobody": None, **self.read("tokens")}
        self.judge.env.update(JUDGE_SERVER=self.daemon.url, JUDGE_TOKEN=self.tokens["course-admin"])
        return self

    def run(self, line):
        """`[NAME=VALUE]... judge ARGUMENT... [> FILE] [: FILE...]`, which ends with the files to read afterwards."""
        form = r"((?:\w+=\S+ )*)judge(.*?)(?: > (\S+))?(?: : (.*))?"
        settings, arguments, output, files = re.fullmatch(form, line).groups("")
        done = self.judge(*shlex.split(arguments), status=None, input="",
                          env=dict(word.split("=") for word in settings.split()))
        gave = {"status": done.returncode}
        if output:
            (self.judge.cwd / output).write_text(done.stdout)
        if "--json" in arguments:
            gave["stdout"] = json.loads(done.stdout)
        for path in (self.judge.cwd / name for name in files.split()):
            if path.exists():
                gave[path.name] = parsed(path.read_text(), path.suffix)
        return gave

    def call(self, line):
        """`USER METHOD PATH [BODY]`, where a body of `@NAME` is that file, or an archive of that folder."""
        user, method, path, body = (line.split(" ", 3) + [""])[:4]
        if body.startswith("@"):
            files, folder = self.read("files"), f"{body[1:]}/"
            body = files.get(body[1:]) or tar({name: files[name] for name in files if name.startswith(folder)})
        answer = Caller(self.daemon, self.tokens[user]).send(method, path, body or None)
        form = answer.headers.get("Content-Type", "").split(";")[0]
        return {"status": answer.status, "type": form, "body": parsed(answer.body.decode(errors="replace"), form)}

    def admitted(self, route):
        """Who gets past the door of `METHOD PATH`. The path names nothing that exists."""
        def outcome(user):
            gave = self.call(f"{user} {re.sub(r'{[a-z]+}', '999', route)}")
            code = gave["body"]["code"] if gave["status"] >= 400 else None
            return code if code in ("no_route", "no_token", "bad_token", "forbidden", "wrong_method") else "admitted"
        return {user: outcome(user) for user in ("nobody", "student01", "course-admin", "worker01")}

    def take(self, step):
        return next(getattr(self, kind)(step[kind]) for kind in ("run", "call", "admitted") if kind in step)

    def replay(self, scenario):
        """Fails with all that has been lost."""
        steps = self.read(scenario)
        faults = [f"{next(iter(step.values()))}: {fault}" for step in steps
                  for fault in lost(step["gave"], self.take(step))]
        assert steps and not faults, "\n".join(faults)


def start_daemon(judge, services, workers=True):
    options = []
    if not workers:
        services.append(broker := Broker(judge.cwd))
        broker.start()
        options = ["--queue", broker.url, "--no-workers"]
    services.append(daemon := Daemon(judge, *options))
    return daemon.start()
