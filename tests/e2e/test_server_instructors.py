"""What an instructor does, mostly through `judge admin`."""
import csv
import io
import json
import random
from datetime import datetime, timedelta, timezone

import pytest

from classes import zipped
from harness import ROOT, write_tree
from serving import PACK, PARTLY, RIGHT, WRONG, Caller, tar

# The large group now has a case that PARTLY gets right.
EASIER = {**PACK, "data/secret/large/1.in": "400 1\n", "data/secret/large/1.ans": "401\n"}


@pytest.fixture
def daemon(serve):
    return serve()


@pytest.fixture
def admin(daemon, judge):
    def run(*args, status=0):
        link = f"{daemon.url}/#token={daemon.instructor.token}"
        done = judge("admin", *args, status=status, env={"JUDGE_SERVER": link})
        return done.stdout if status == 0 else done.stderr
    return run


def table(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def moment(**offset):
    return (datetime.now(timezone.utc) + timedelta(**offset)).isoformat(timespec="milliseconds")


def test_a_pack_is_verified_before_it_replaces_another(daemon, admin, tmp_path):
    version = daemon.instructor("GET", "problems/sum")["version"]
    write_tree(tmp_path / "mislabelled/sum", {**PACK, "data/secret/small/1.ans": "10\n"})
    write_tree(tmp_path / "broken/sum", {**PACK, "problem.yaml": "limits: [\n"})
    assert "sum.py" in admin("load", "mislabelled/sum", status=3)
    complaint = admin("load", "broken/sum", status=3)
    assert "problem.yaml" in complaint and str(daemon.data) not in complaint
    assert daemon.instructor.send("PUT", "problems/sum", "no archive").status == 400
    assert daemon.instructor.send("PUT", "problems/..%2Fsum", tar(PACK)).status == 400
    assert daemon.instructor.send("PUT", f"problems/sum?bundled={tmp_path}/broken/sum").status == 400
    assert version and version in admin("problems")

    (tmp_path / "week1.tar").write_bytes(tar({f"wrapper/sum/{name}": text for name, text in PACK.items()}))
    admin("load", "week1.tar")
    student = daemon.user("student01")
    assert student.result(student.submit(RIGHT, problem="week1"))["problem"] == "week1"
    admin("withdraw", "week1")
    assert student.upload(RIGHT, problem="week1").status == 404
    admin("open", "week1")
    assert student.upload(RIGHT, problem="week1").status == 202


def test_a_rejudge_changes_nothing_until_it_is_applied(daemon, admin, tmp_path):
    student = daemon.user("student01")
    partly, right = student.judged(PARTLY), student.judged(RIGHT)
    old = student("GET", f"submissions/{partly}")["pack_version"]
    new = daemon.load(EASIER)

    def standing():
        detail = student("GET", f"submissions/{partly}")
        return detail["score"], detail["result"]["score"], detail["pack_version"]
    for _ in range(3):
        assert "1 of 2 would change" in admin("rejudge", "sum")
    assert daemon.instructor("GET", "rejudges/1/changes")["items"] == [
        {"submission": partly, "user": "student01", "before": {"verdict": "WA", "score": 40},
         "after": {"verdict": "AC", "score": 100}}]
    admin("discard", "1")
    assert "discarded" in admin("apply", "1", status=2)
    assert standing() == (40, 40, old)
    admin("apply", "2")
    assert standing() == (100, 100, new) and old != new
    assert "out of date" in admin("apply", "3", status=2)
    assert "nothing to rejudge" in admin("rejudge", "sum", "--verdict", "WA", status=2)

    assert [line.split()[0] for line in admin("submissions", "--user", "student01").splitlines()[1:]] == [
        str(right), str(partly)]
    assert "Accepted" in admin("show", partly, "--save", "saved.py")
    assert (tmp_path / "saved.py").read_text() == PARTLY


def test_from_roster_and_course_file_to_grades(daemon, admin, tmp_path):
    roster = "ID;Name;Email\r\n" + "".join(f"student0{i};=Zoë {i};s{i}@example.edu\r\n" for i in range(1, 6))
    course = {
        "time_zone": "UTC", "roster": "elsewhere.csv", "late": {"percent_per_day": 10},
        "partners": [["student03", "student04"]],
        "assignments": [
            {"name": "all", "problem": "packs/sum", "due": moment(hours=-30)[:19],
             "extensions": {"s2@example.edu": 2}},
            {"name": "part", "problem": "sum", "groups": ["small"], "points": 8,
             "written": {"points": 2, "scores": "written.csv"}}]}
    write_tree(tmp_path, {"roster.csv": roster.encode("utf-16"), "course.json": json.dumps(course),
                          "written.csv": "ID,Points\nstudent01,1.5\n"})
    assert "Import the roster" in admin("course", "course.json", status=2)
    logins = table(admin("roster", "roster.csv"))
    assert table(admin("roster", "roster.csv")) == []
    students = [Caller(daemon, login["token"]) for login in logins]
    assert students[0]("GET", "me")["full_name"] == "=Zoë 1"
    for student, source in [(0, RIGHT), (0, WRONG), (1, RIGHT), (1, PARTLY), (2, PARTLY)]:
        students[student].judged(source)
    assert [row["sum"] for row in table(admin("grades"))] == ["100", "100", "40", "", ""]

    admin("course", "course.json")
    grades = table(admin("grades"))
    assert [(row["all"], row["all raw"], row["all penalty"]) for row in grades] == [
        ("80", "100", "20"), ("40", "40", "0"), ("20", "40", "20"), ("20", "40", "20"), ("", "", "")]
    assert grades[3]["all note"].startswith("submitted by student03; late by 1 d")
    assert [(row["part"], row["part raw"]) for row in grades[:2]] == [("1.5", "0"), ("", "8")]
    assert grades[0]["name"] == logins[0]["name"] == "'=Zoë 1"
    dues = [student("GET", "problems/sum")["deadlines"][0]["due"] for student in students[:2]]
    assert dues[0][:19] < moment() < dues[1][:19]

    course["assignments"][1]["groups"] = ["tiny"]
    write_tree(tmp_path, {"course.json": json.dumps(course)})
    assert "tiny" in admin("course", "course.json", status=2)
    assert table(admin("grades")) == grades


def test_the_scoreboard_freezes_for_students_only(daemon, admin):
    first, second = daemon.user("student01"), daemon.user("student02")
    admin("contest", "--scoreboard", "icpc", "--start", moment(hours=-1), "--penalty", "500")
    first.judged(WRONG)
    first.judged(RIGHT)
    daemon.instructor.judged(RIGHT)
    admin("contest", "--freeze", moment(), "--anonymous", "true")
    second.judged(RIGHT)

    def rows(caller):
        return [(row["user"], row["solved"], row["penalty"] // 100,
                 sum(cell["pending"] for cell in row["cells"]))
                for row in caller("GET", "scoreboard")["items"]]
    assert rows(first) == [("student01", 1, 5, 0), (None, 0, 0, 1)]
    assert rows(daemon.instructor) == [("student02", 1, 0, 0), ("student01", 1, 5, 0)]
    admin("contest", "--freeze", "none")
    assert rows(first) == [(None, 1, 0, 0), ("student01", 1, 5, 0)]
    admin("contest", "--scoreboard", "off")
    assert rows(first) == [] and "student02" in admin("scoreboard")
    assert "offset" in admin("contest", "--start", "tomorrow", status=2)


def test_the_similarity_check_pairs_the_copies(daemon, admin):
    examples = ROOT / "submissions/mouse"
    original = (examples / "accepted/iterative.py").read_text()
    sources = [original, (examples / "wrong_answer/least_visited.py").read_text(), "# mine\n" + original]
    for i, source in enumerate(sources, 1):
        daemon.user(f"student0{i}").submit(source)
    best = daemon.instructor("POST", "problems/sum/similarity")["pairs"][0]
    assert (best["a"]["user"], best["b"]["user"]) == ("student01", "student03") and best["matches"]
    assert "3 compared" in admin("similar", "sum")


def test_a_renamed_group_blanks_its_grade_and_never_zeroes_it(daemon, admin, tmp_path):
    def course(group):
        return json.dumps({"assignments": [{"problem": "sum", "groups": [group], "points": 8}]})
    daemon.user("student01").judged(RIGHT)
    daemon.instructor("PUT", "course", tar({"week1.json": course("small")}))
    write_tree(tmp_path / "sum", {name.replace("small", "tiny"): text for name, text in PACK.items()})
    assert "Mend the course file" in admin("load", "sum")
    assert table(admin("grades"))[0]["sum"] == "8"
    assert "1 of 1 would change" in admin("rejudge", "sum", "--apply")
    row, = table(admin("grades"))
    assert row["sum"] == "" and "no group small" in row["sum note"]
    daemon.instructor("PUT", "course", course("tiny"))
    assert table(admin("grades"))[0]["sum"] == "8"


def test_a_students_token_does_not_replace_the_instructors(daemon, judge):
    judge("admin", "grades", "--server", daemon.url, "--token", daemon.instructor.token, status=0)
    judge("admin", "grades", "--token", daemon.user("student01").token, status=2)
    judge("admin", "grades", status=0)


def test_judge_grade_and_the_daemon_give_the_same_grades(daemon, admin, judge, tmp_path):
    """Only `small` counts, and it requires `large`. A scan counts at any size that can be uploaded."""
    pack = {**PACK, "data/secret/small/test_group.yaml": "max_score: 40\nrequire_pass: secret/large\n"}
    course = {"required_files": ["affidavit.*"], "assignments": [{"problem": "sum", "groups": ["small"]}]}
    scan = random.Random(1).randbytes(6 << 20)
    write_tree(tmp_path / "sum", pack)
    write_tree(tmp_path, {
        "course.json": json.dumps(course),
        "class/student01/sum.py": RIGHT, "class/student01/affidavit.pdf": scan,
        "class/student02/sum.py": PARTLY, "class/student02/affidavit.pdf": "%PDF",
        "class/student03/sum.py": RIGHT, "class/student03/affidavit.pdf": scan, "class/student03/demo.mp4": scan * 2,
        "class/student04/sum.py": RIGHT, "class/student05/affidavit.zip": zipped({"sum.py": RIGHT})})
    expected = {"student01": "40", "student02": "0", "student03": "40", "student04": "0", "student05": "40"}
    judge("grade", "class", "--course", "course.json", "--out", "out")
    assert {row["student"]: row["grade"] for row in table((tmp_path / "out/grades.csv").read_text())} == expected
    assert judge.result("class/student02", "--problem", "sum", "--group", "small")["score"] == 0

    daemon.load(pack)
    for name in expected:
        login = {"JUDGE_SERVER": daemon.url, "JUDGE_TOKEN": daemon.user(name).token}
        done = judge("submit", f"class/{name}", "--problem", "sum", env=login, status=int(name == "student02"))
        assert ("demo.mp4 is not sent" in done.stderr) == (name == "student03")
    admin("course", "course.json")
    assert {row["student"]: row["sum"] for row in table(admin("grades"))} == expected
    assert {file["name"] for file in daemon.instructor("GET", "submissions/1/files")["items"]} == {
        "sum.py", "affidavit.pdf"}


def test_a_rejudge_counts_a_new_maximum_and_is_refused_once_its_pack_is_replaced(serve, tmp_path):
    daemon = serve()
    for name in ("s1", "s2"):
        daemon.user(name).judged(WRONG)
    larger = {**PACK, "data/secret/test_group.yaml": "max_score: 140\n",
              "data/secret/large/test_group.yaml": "max_score: 100\n"}
    write_tree(tmp_path / "sum", larger)
    assert "It replaces version" in daemon.admin("load", "sum").stdout
    assert "2 of 2 would change" in daemon.admin("rejudge", "sum").stdout
    daemon.load()
    assert "pack has been replaced" in daemon.admin("apply", "1", status=2).stderr
    assert len(list((daemon.data / "unpacked-packs").glob("*/pack/sum"))) == 1


def test_similarity_passes_over_a_lone_affidavit_and_says_how_many_pairs_there_are(serve):
    daemon = serve()
    source = "raise SystemExit\n" + (ROOT / "submissions/mouse/accepted/iterative.py").read_text()
    students = [daemon.user(name) for name in ("s1", "s2", "s3")]
    programs = [student.submit(source) for student in students]
    students[0].submit("%PDF", filename="affidavit.pdf")
    report = daemon.instructor("POST", "problems/sum/similarity?limit=1")
    assert (report["compared"], report["total"], len(report["pairs"])) == (3, 3, 1)
    assert report["pairs"][0]["a"] == {"user": "s1", "submission": programs[0]}
    assert "first 1 of 3 pairs" in daemon.admin("similar", "sum", "--limit=1").stdout
