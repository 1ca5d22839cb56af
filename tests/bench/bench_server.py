"""The daemon on loopback: a rush of uploads, a verdict on an idle queue, and lists over many submissions."""
import contextlib
import itertools
import random
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from measure import ROOT, Bench, Row, duration, medians

sys.path.append(str(ROOT / "tests/e2e"))
from harness import Judge  # noqa: E402
from serving import Caller, Daemon  # noqa: E402

STUDENTS = 500
RUSH_SECONDS = 10
COPIED = "problem, filename, chosen_language, source, submitted_at, language, verdict, score, max_score, pack_version"
SOLUTION = (ROOT / "submissions/mouse/accepted/iterative.py").read_text()
FRESH = (f"{SOLUTION}# {i}\n" for i in itertools.count())  # so that the cache answers for none


def timed(call, *args, **options):
    start = time.perf_counter()
    call(*args, **options)
    return time.perf_counter() - start


def p99(samples):
    return sorted(samples)[len(samples) * 99 // 100]


def idle_verdict(bench, student):
    def local():
        (bench.folder / "mouse.py").write_text(next(FRESH))
        return bench.judge("run", "mouse.py", "--problem", "mouse", "--json")
    here, there = medians([local, lambda: timed(student.judged, next(FRESH), problem="mouse")], 9)
    return Row("A verdict from an idle daemon", f"{duration(there)}; judge run {duration(here)}",
               f"{(there - here) * 1e3:+.0f} ms", "at most +50 ms", there - here <= 0.05)


def rush(daemon, students):
    """Each upload is timed from the moment that it was due, so a late start counts against the daemon."""
    start = time.perf_counter() + 0.5

    def upload(student, source, due):
        time.sleep(max(0, due - time.perf_counter()))
        student.submit(source, problem="mouse")
        return time.perf_counter() - due
    dues = sorted(start + random.uniform(0, RUSH_SECONDS) for _ in students)
    with ThreadPoolExecutor(100) as pool:
        waits = list(pool.map(upload, students, FRESH, dues))
    paths = ["problems", "problems/mouse", "submissions", "scoreboard"] * 50
    ack, page = p99(waits), p99([timed(students[0], "GET", path) for path in paths])
    queued = daemon.metric("judge_unjudged_submissions")
    return [Row(f"{STUDENTS} students submit within {RUSH_SECONDS} s", f"all stored, p99 {duration(ack)}",
                "", "p99 under 250 ms", ack < 0.25),
            Row(f"Pages while {queued:.0f} submissions wait", f"p99 {duration(page)}",
                "", "p99 under 250 ms", page < 0.25)]


def fill(daemon, total):
    """Copies a judged submission, among all the students, until there are so many."""
    with contextlib.closing(sqlite3.connect(daemon.data / "judge.sqlite")) as db, db:
        db.execute("DELETE FROM jobs")
        have = db.execute("SELECT count(*) FROM submissions").fetchone()[0]
        db.executemany(
            f"INSERT INTO submissions (user, {COPIED}) SELECT ?, {COPIED} FROM submissions WHERE id = 1",
            [(f"student{i % STUDENTS:03}",) for i in range(have, total)])


def lists(daemon, student):
    def look(total):
        fill(daemon, total)
        pages = [(student, "submissions"), (student, "scoreboard"),
                 (daemon.instructor, "submissions?verdict=JE"),
                 (daemon.instructor, f"submissions?problem=mouse&after={total // 2}")]
        return sum(medians([lambda page=page: timed(page[0], "GET", page[1]) for page in pages], 21))
    few, many = look(1000), look(100_000)
    return Row("Four lists, at 100,000 submissions", f"{duration(many)}; at 1,000 {duration(few)}",
               f"{many / few:.2f}x", "at most 1.5x", many <= 1.5 * few)


def rows(bench: Bench) -> list[Row]:
    daemon = Daemon(Judge(bench.folder / "cache", bench.folder)).start()
    try:
        roster = "\n".join(f"student{i:03}" for i in range(STUDENTS))
        logins = daemon.instructor("POST", "roster", roster)["added"]
        students = [Caller(daemon, login["token"]) for login in logins]
        return [idle_verdict(bench, students[0]), *rush(daemon, students), lists(daemon, students[0])]
    finally:
        daemon.stop()
