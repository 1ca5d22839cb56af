"""A term on the daemon: 1,000 students, 12 assignments and 100,000 submissions."""
import contextlib
import random
import re
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measure import ROOT, Bench, Row, duration, medians

sys.path.append(str(ROOT / "tests/e2e"))
from harness import Judge  # noqa: E402
from serving import Caller, Daemon, from_now, tar  # noqa: E402

STUDENTS, ASSIGNMENTS, SUBMISSIONS = 1000, 12, 100_000
PROGRAMS = 40  # for each problem; each fails another set of tests
TESTS = [f"{group}/{number}" for group in "abc" for number in range(4)]
PACK = {"problem.yaml": "problem_format_version: 2025-09\nname: Echo\ntype: scoring\nlimits:\n  time_limit: 5\n",
        **{f"data/secret/{group}/test_group.yaml": "max_score: 30\nscore_aggregation: sum\n" for group in "abc"},
        **{f"data/secret/{test}.{ending}": f"{i}\n" for i, test in enumerate(TESTS) for ending in ("in", "ans")}}
COPIED = "problem, filename, chosen_language, source, language, verdict, score, max_score, pack_version, outline"


def timed(caller, *paths):
    start = time.perf_counter()
    for path in paths:
        assert caller.send("GET", path).status == 200
    return time.perf_counter() - start


def set_course(daemon, **more):
    """The deadlines are a week apart, and have all passed. Every third assignment is done in pairs."""
    daemon.course(*[{"problem": f"p{i}", "points": 20, "due": from_now(168 * (i - ASSIGNMENTS)), "max_attempts": 40,
                     "roster_teams": i % 3 == 2, **more} for i in range(ASSIGNMENTS)],
                  attempt="best", late_days=5, late={"percent_per_day": 10}, required_files="oath.*")


def start_course(bench, name):
    """A daemon with the class and the assignments, and its students."""
    daemon = Daemon(Judge(bench.folder / "cache", bench.folder), data=name).start()
    for i in range(ASSIGNMENTS):
        daemon.load({**PACK, "statement/problem.en.md": f"Number {i}"}, f"p{i}")
    roster = "ID,Team\n" + "".join(f"student{i:03},Team {i // 2 + 1}\n" for i in range(STUDENTS))
    students = [Caller(daemon, login["token"]) for login in daemon.instructor("POST", "roster", roster)["added"]]
    set_course(daemon)
    return daemon, students


def fill(daemon):
    """Judges some programs, and copies those submissions among the students. A tenth of them are late."""
    chance = random.Random(1)
    programs = [f"n = int(input())\nprint(-1 if n in {chance.sample(range(12), chance.randrange(7))} else n)\n"
                for _ in range(PROGRAMS)]
    judged = [[daemon.instructor.judged(tar({"a.py": program, "oath.txt": str(i)}), problem=f"p{i}", filename="a.tar")
               for program in programs] for i in range(ASSIGNMENTS)]
    with contextlib.closing(sqlite3.connect(daemon.data / "judge.sqlite")) as db, db:
        for n in range(SUBMISSIONS):
            i = n * ASSIGNMENTS // SUBMISSIONS
            hours = 168 * (i - ASSIGNMENTS) + 100 * (n * ASSIGNMENTS / SUBMISSIONS - i - 0.9)
            model = chance.choice(judged[i])
            copy = db.execute(
                f"INSERT INTO submissions (user, submitted_at, {COPIED}) SELECT ?, ?, {COPIED} FROM submissions "
                "WHERE id = ?",
                [f"student{chance.randrange(STUDENTS):03}", int(1000 * (time.time() + 3600 * hours)), model])
            db.execute("INSERT INTO results SELECT ?, json FROM results WHERE submission = ?", [copy.lastrowid, model])


def home_page(empty, full):
    """The requests that the page makes. Each round is another student's first visit."""
    visitors = [iter(empty), iter(full)]
    none, all_ = medians([lambda side=side: timed(next(side), "me", "problems", "me/grades") for side in visitors], 201)
    return Row("A student's home page in a full term", f"{duration(all_)}; in an empty course {duration(none)}",
               f"{all_ / none:.2f}x", "at most 2x", all_ <= 2 * none)


def gradebook(daemon, restarted):
    def grades(**more):
        set_course(daemon, **more)
        if restarted:
            daemon.stop()
            daemon.start()
        return timed(daemon.instructor, "grades.csv")
    whole, groups = medians([grades, lambda: grades(groups=["a", "b"])], 7)
    return Row(f"A term's grades with groups{', first after a restart' if restarted else ''}",
               f"{duration(groups)}; without {duration(whole)}", f"{groups / whole:.2f}x", "at most 1x",
               groups <= whole)


def hand_grading(daemon):
    set_course(daemon, written={"points": 10})
    with contextlib.closing(sqlite3.connect(daemon.data / "judge.sqlite")) as db, db:
        db.execute("INSERT INTO hand_grades SELECT NULL, problem, max(id), 5, 'a', 0, '{}' FROM submissions "
                   "WHERE problem != 'p0' GROUP BY user, problem")

    def save_and_go_on():
        start = time.perf_counter()
        number = daemon.instructor("POST", "grading/next?assignment=p0")["submission"]
        daemon.instructor("PUT", f"submissions/{number}/hand-grades?assignment=p0", {"points": {"Points": 7}})
        return time.perf_counter() - start
    return Row("Finding and saving a hand grade, with 11,000 given", duration(medians([save_and_go_on], 9)[0]), "")


def peak_memory(daemon, students):
    with ThreadPoolExecutor(16) as pool:
        tables = [pool.submit(timed, daemon.instructor, "grades") for _ in range(3)]
        list(pool.map(lambda student: timed(student, "me/grades", "scoreboard"), students))
        assert all(table.result() for table in tables)
    peak = int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{daemon.process.pid}/status").read_text())[1]) * 1024 / 1e6
    return Row("The daemon's peak, as the whole class and 3 staff read grades", f"{peak:.0f} MB", "", "under 300 MB",
               peak < 300)


def rows(bench: Bench) -> list[Row]:
    with contextlib.ExitStack() as stack:
        empty, newcomers = start_course(bench, "empty")
        stack.callback(empty.stop)
        full, students = start_course(bench, "full")
        stack.callback(full.stop)
        fill(full)
        return [home_page(newcomers, students), gradebook(full, False), gradebook(full, True), hand_grading(full),
                peak_memory(full, students)]
