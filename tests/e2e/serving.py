"""Starts daemons on loopback and calls their API. Also a small pack, and programs for it."""
import http.client
import io
import json
import re
import signal
import subprocess
import tarfile
import time
import urllib.parse
from dataclasses import dataclass

from harness import JUDGE

SECRET = "7357001"  # in a secret test's input, and nowhere else
PACK = {
    "problem.yaml": "problem_format_version: 2025-09\nname: Sum\nuuid: 5d0c0b0e-54f4-4c3f-9c55-0a4f3c1d2e01\n"
                    "type: scoring\nlimits:\n  time_limit: 10\n",
    "statement/problem.en.md": "Add **two** numbers.\n",
    "attachments/start.py": "a, b = map(int, input().split())\n",
    "data/sample/1.in": "1 2\n", "data/sample/1.ans": "3\n",
    "data/secret/large/test_group.yaml": "max_score: 60\n",
    "data/secret/large/1.in": f"{SECRET} 1\n", "data/secret/large/1.ans": "7357002\n",
    "data/secret/small/test_group.yaml": "max_score: 40\n",
    "data/secret/small/1.in": "4 5\n", "data/secret/small/1.ans": "9\n",
    "submissions/accepted/sum.py": "print(sum(map(int, input().split())))\n",
}
RIGHT = PACK["submissions/accepted/sum.py"]
PARTLY = "print(sum(map(int, input().split())) % 1000)\n"  # 40 points
WRONG = "print(0)\n"


def slow(seconds, mark):
    """Right, after a sleep in the last test. The mark keeps the cache from answering for it."""
    return (f"import time  # {mark}\na, b = map(int, input().split())\n"
            f"time.sleep({seconds} if a == 4 else 0)\nprint(a + b)\n")


def from_now(hours):
    """A time for a course file."""
    return time.strftime("%F %T", time.gmtime(time.time() + 3600 * hours))


def tar(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text.encode())
            archive.addfile(entry, io.BytesIO(text.encode()))
    return packed.getvalue()


def until(condition, what, seconds=120):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Caller:
    """The API, as one user sees it."""

    def __init__(self, daemon, token):
        self.daemon, self.token = daemon, token

    def send(self, method, path, body=None, headers=None):
        headers = {**({"Authorization": f"Bearer {self.token}"} if self.token else {}), **(headers or {})}
        if isinstance(body, (dict, str)):
            body = (json.dumps(body) if isinstance(body, dict) else body).encode()
        connection = http.client.HTTPConnection("127.0.0.1", self.daemon.port, timeout=120)
        try:
            connection.request(method, path if path.startswith("/") else f"/api/v1/{path}", body, headers)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())
        finally:
            connection.close()

    def __call__(self, method, path, body=None):
        """The JSON of an answer, which must be a success."""
        answer = self.send(method, path, body)
        assert answer.status < 300, f"{method} {path}: {answer.status} {answer.body}"
        return answer.json if answer.body else None

    def upload(self, source, problem="sum", filename="sum.py", key=None):
        query = urllib.parse.urlencode({"problem": problem, "filename": filename})
        return self.send("POST", f"submissions?{query}", source, {"Idempotency-Key": key} if key else None)

    def submit(self, source, **options):
        answer = self.upload(source, **options)
        assert answer.status == 202, answer.body
        return answer.json["id"]

    def status(self, number):
        return self("GET", f"submissions/{number}")["status"]

    def result(self, number):
        return until(lambda: self("GET", f"submissions/{number}?wait=30")["result"], "a result", 300)

    def grade(self, name="sum"):
        """Their own entry for that assignment."""
        return next(one for one in self("GET", "me/grades")["assignments"] if one["name"] == name)

    def judged(self, source, **options):
        """Submits and waits. Gives the submission's number."""
        number = self.submit(source, **options)
        self.result(number)
        return number


class Service:
    """A program that runs in the background, with its output in a file."""

    def __init__(self, command, output, env=None):
        self.command, self.output, self.env = command, output, env
        self.process, self.port = None, 0

    def launch(self, ready, stdin=None):
        """Starts it, and returns the match of a pattern in what it then prints."""
        with self.output.open("ab") as output:
            start = output.tell()
            words = [str(word) for word in self.command()]
            self.process = subprocess.Popen(words, env=self.env, stdin=stdin, stdout=output, stderr=output)

        def said():
            ended = self.process.poll() is not None
            text = self.output.read_bytes()[start:].decode()
            found = re.search(ready, text)
            assert found or not ended, text
            return found
        return until(said, ready)

    def stop(self, number=signal.SIGKILL):
        """Its exit status."""
        self.process.send_signal(number)
        return self.process.wait(120)

    def events(self, name):
        """The lines of its log with that event."""
        lines = self.output.read_text().splitlines()
        return [entry for entry in (json.loads(line) for line in lines if line.startswith("{"))
                if entry["event"] == name]


class Daemon(Service):
    def __init__(self, judge, *options, data="data"):
        self.judge, self.data, self.options = judge, judge.cwd / data, options
        super().__init__(lambda: [JUDGE, "serve", "--data", self.data, "--listen", f"127.0.0.1:{self.port}",
                                  *self.options], judge.cwd / f"{data}.log", judge.env)
        self.anyone = Caller(self, None)
        self.instructor = None

    def start(self):
        """Again on the same port, if it has run before."""
        self.port = int(self.launch(r'"event":"started","address":"127\.0\.0\.1:(\d+)"')[1])
        self.url = f"http://127.0.0.1:{self.port}"
        if link := re.search(r"/#token=(\w+)", self.output.read_text()):
            self.instructor = self.instructor or Caller(self, link[1])
        return self

    def user(self, name, role="student"):
        return Caller(self, self.instructor("POST", "users", {"name": name, "role": role})["token"])

    def admin(self, *args, status=0):
        """Runs `judge admin`."""
        link = f"{self.url}/#token={self.instructor.token}"
        return self.judge("admin", *args, status=status, env={"JUDGE_SERVER": link})

    def course(self, *assignments, **settings):
        """Sets a course file. Its assignments are for the problem `sum`, unless they name another."""
        listed = [{"problem": "sum", **assignment} for assignment in assignments]
        return self.instructor("PUT", "course", {"time_zone": "UTC", "assignments": listed, **settings})

    def load(self, files=PACK, name="sum"):
        """The new version."""
        return self.instructor("PUT", f"problems/{name}", tar(files))["problem"]["version"]

    def metric(self, name):
        text = self.anyone.send("GET", "/metrics").body.decode()
        return float(re.search(rf"^{name} (\S+)$", text, re.M)[1])
