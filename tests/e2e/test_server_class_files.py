"""Rosters and course files on the daemon: what is doubtful is reported, and what is stored still opens."""
import contextlib
import json
import sqlite3

from harness import write_tree
from serving import RIGHT, Caller


def test_tables_in_another_encoding_and_their_teams(serve, tmp_path):
    daemon = serve()
    course = {"assignments": [{"problem": "sum", "written": {"points": 5, "scores": "written.csv"}}]}
    write_tree(tmp_path, {
        "roster.csv": "ID,Name,Team\ns1,Яна,нет\ns2,Олег,нет\ns3,Ира,Совы\ns4,Лев,Совы\n".encode("cp1251"),
        "written.csv": "Name,Points\nЯна,3\n".encode("cp1251"), "course.json": json.dumps(course)})
    first = daemon.admin("roster", "roster.csv")
    assert "--encoding" in first.stderr
    told = daemon.admin("roster", "roster.csv", "--encoding=cp1251").stderr
    assert '"нет" is taken to mean no team' in told and '"Совы" (2 people): s3, s4' in told
    assert "--encoding" not in told
    assert "--encoding" in daemon.admin("course", "course.json", status=2).stderr
    daemon.admin("course", "course.json", "--encoding=cp1251")
    Caller(daemon, first.stdout.splitlines()[1].split(",")[-1]).judged(RIGHT)
    rows = daemon.instructor("GET", "grades")["rows"]
    assert [row[1:5] for row in rows[:2]] == [["Яна", "", "103", "100"], ["Олег", "", "", ""]]
    assert "Совы" in daemon.admin("grades").stderr


def test_a_repeated_key_is_refused_but_a_stored_one_is_a_warning(serve, tmp_path):
    daemon = serve()
    text = '{"assignments": [{"problem": "sum", "points": 1, "points": 2}]}'
    write_tree(tmp_path, {"course.json": text})
    assert '"points" is written twice' in daemon.admin("course", "course.json", status=2).stderr
    assert b"written twice" in daemon.instructor.send("PUT", "course", text).body
    assert daemon.instructor("GET", "course")["text"] is None
    user = '{"name": "s1", "role": "student", "role": "instructor"}'
    assert b"written twice" in daemon.instructor.send("POST", "users", user).body
    daemon.stop()
    with contextlib.closing(sqlite3.connect(daemon.data / "judge.sqlite")) as db, db:
        db.execute("INSERT OR REPLACE INTO settings VALUES ('course', ?)", [json.dumps({"course.json": text})])
    stored = daemon.start().instructor("GET", "course")
    assert stored["assignments"][0]["points"] == 2 and '"points" is written twice' in stored["warnings"][0]
    assert "written twice" in daemon.admin("grades").stderr


def test_a_roster_changes_only_what_it_mentions_and_adds_nobody_twice(serve, tmp_path):
    daemon = serve()
    staff = daemon.instructor
    staff("POST", "roster", "Username,Name,Email,Section,Team\ns1,One A,a@example.edu,X,Red\ns2,Two B,,X,Red\n")

    def students():
        return {user["name"]: (user["full_name"], user["section"], user["team"])
                for user in staff("GET", "users")["items"] if user["role"] == "student"}
    before = students()
    canvas = "Student,ID,SIS Login ID,Section\n\"A, One\",901,s1,Y\n\"B, Two\",902,other,Y\nStaff,course-admin,,\n"
    preview = staff("POST", "roster?preview=true", canvas)
    assert ([one["name"] for one in preview["added"]], preview["absent"]) == (["902"], ["s2"])
    assert {"student": "s1", "field": "section", "before": "X", "after": "Y"} in preview["changes"]
    assert "same name as" in preview["warnings"][0] and "role instructor" in preview["warnings"][1]
    write_tree(tmp_path, {"canvas.csv": canvas})
    assert "new: 902" in daemon.admin("roster", "canvas.csv", "--preview").stderr and students() == before

    staff("POST", "roster", canvas)
    assert staff("POST", "roster", "Email\nA@example.edu\n")["added"] == []
    staff("DELETE", "users/902")
    assert students() == {**before, "s1": ("A, One", "Y", "Red")}
    staff("POST", "roster", "Username,Team\ns1,\n")
    assert [details[2] for details in students().values()] == ["", "Red"]


def test_new_teams_leave_past_assignments_alone_unless_asked(serve):
    daemon = serve()
    staff = daemon.instructor
    added = staff("POST", "roster", "ID,Team\ns1,Red\ns2,Red\ns3,\n")["added"]
    students = [Caller(daemon, login["token"]) for login in added]
    daemon.course({"name": "Past", "due": "2020-01-01"}, {"name": "Next", "due": "2100-01-01"})
    students[0].judged(RIGHT)

    def grades():
        return [[student.grade(name)["grade"] for student in students] for name in ("Past", "Next")]
    changed = "ID,Team\ns2,\ns3,Red\n"
    staying, changing = staff("POST", "roster", changed)["warnings"]
    assert staying.endswith(": Past.") and changing.endswith(": Next.")
    assert grades() == [[100, 100, None], [100, None, 100]]
    staff("POST", "roster?regroup=true", changed)
    assert grades() == [[100, None, 100]] * 2


def test_a_removed_students_work_still_counts_for_their_partner(serve):
    daemon = serve()
    leaving, staying, _ = (daemon.user(name) for name in ("s1", "s2", "s3"))
    daemon.course({"partners": [["s1", "s2"]], "due": "2100-01-01", "extensions": {"s3": 1}})
    leaving.judged(RIGHT)
    for name in ("s1", "s3"):
        daemon.instructor("DELETE", f"users/{name}")
    assert leaving.send("GET", "me").status == 401 and staying("GET", "scoreboard")["items"] == []
    assert [row[:4] for row in daemon.instructor("GET", "grades")["rows"]] == [["s2", "", "", "100"]]
    assert len(daemon.user("s1")("GET", "submissions")["items"]) == 1


def test_a_roster_that_breaks_the_course_file_blanks_grades_and_locks_nobody_out(serve):
    daemon = serve()
    student = Caller(daemon, daemon.instructor("POST", "roster", "ID,Name\ns1,One A\n")["added"][0]["token"])
    daemon.course({"due": "2100-01-01", "extensions": {"One A": 1}})
    student.judged(RIGHT)
    daemon.instructor("POST", "roster", "ID,Name\ns1,One A\ns2,One A\n")
    assert student.grade()["grade"] is None and "mended" in student.grade()["why"][0]
    assert "One A" in daemon.instructor("GET", "course")["warnings"][0]


def test_a_gradebook_is_filled_as_by_judge_grade(serve, tmp_path):
    daemon = serve()
    daemon.user("s1").judged(RIGHT)
    daemon.course({"name": "Maze", "points": 10}, {"name": "Other", "points": 1})
    exports = {
        "Student,ID,SIS Login ID,Section,Maze (91),Quiz (2)\r\nPoints Possible,,,,50,5\r\nOne,7,s1,A,{},\r\n": "50.00",
        "First name,Surname,ID number,Assignment: Maze (Real),Quiz (Real)\nS,One,s1,{},\n": "10.00",
        "Username\tAvailability\tMaze [Total Pts: 5 Score] |1\tQuiz [Total Pts: 5 Score] |2\ns1\tYes\t{}\t\n": "5.00"}
    for export, grade in exports.items():
        (tmp_path / "export.csv").write_bytes(export.format("").encode())
        done = daemon.admin("gradebook", "export.csv")
        assert done.stdout.splitlines() == export.format(grade).splitlines() and "is for Other" in done.stderr
