"""Rosters and course files on the daemon: what is doubtful is reported, and what is stored still opens."""
import contextlib
import json
import sqlite3

from harness import write_tree
from serving import RIGHT, Caller


def admin(daemon, *args, status=0):
    link = f"{daemon.url}/#token={daemon.instructor.token}"
    return daemon.judge("admin", *args, status=status, env={"JUDGE_SERVER": link})


def test_tables_in_another_encoding_and_their_teams(serve, tmp_path):
    daemon = serve()
    course = {"assignments": [{"problem": "sum", "written": {"points": 5, "scores": "written.csv"}}]}
    write_tree(tmp_path, {
        "roster.csv": "ID,Name,Team\ns1,Яна,нет\ns2,Олег,нет\ns3,Ира,Совы\ns4,Лев,Совы\n".encode("cp1251"),
        "written.csv": "Name,Points\nЯна,3\n".encode("cp1251"), "course.json": json.dumps(course)})
    first = admin(daemon, "roster", "roster.csv")
    assert "--encoding" in first.stderr
    told = admin(daemon, "roster", "roster.csv", "--encoding=cp1251").stderr
    assert '"нет" is taken to mean no team' in told and '"Совы" (2 people): s3, s4' in told
    assert "--encoding" not in told
    assert "--encoding" in admin(daemon, "course", "course.json", status=2).stderr
    admin(daemon, "course", "course.json", "--encoding=cp1251")
    Caller(daemon, first.stdout.splitlines()[1].split(",")[-1]).judged(RIGHT)
    rows = daemon.instructor("GET", "grades")["rows"]
    assert [row[1:5] for row in rows[:2]] == [["Яна", "", "103", "100"], ["Олег", "", "", ""]]
    assert "Совы" in admin(daemon, "grades").stderr


def test_a_repeated_key_is_refused_but_a_stored_one_is_a_warning(serve, tmp_path):
    daemon = serve()
    text = '{"assignments": [{"problem": "sum", "points": 1, "points": 2}]}'
    write_tree(tmp_path, {"course.json": text})
    assert '"points" is written twice' in admin(daemon, "course", "course.json", status=2).stderr
    assert b"written twice" in daemon.instructor.send("PUT", "course", text).body
    assert daemon.instructor("GET", "course")["text"] is None
    user = '{"name": "s1", "role": "student", "role": "instructor"}'
    assert b"written twice" in daemon.instructor.send("POST", "users", user).body
    daemon.stop()
    with contextlib.closing(sqlite3.connect(daemon.data / "judge.sqlite")) as db, db:
        db.execute("INSERT OR REPLACE INTO settings VALUES ('course', ?)", [json.dumps({"course.json": text})])
    stored = daemon.start().instructor("GET", "course")
    assert stored["assignments"][0]["points"] == 2 and '"points" is written twice' in stored["warnings"][0]
    assert "written twice" in admin(daemon, "grades").stderr
