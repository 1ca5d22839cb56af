"""A course's rules on the daemon, as students and staff meet them."""
import io
import json
import sqlite3
import tarfile
from concurrent.futures import ThreadPoolExecutor

from harness import write_tree
from serving import PACK, PARTLY, RIGHT, SECRET, WRONG, from_now, tar

RUBRIC = {"rubric": [{"name": "Style", "points": 4}, {"name": "Report", "points": 6}]}


def figures(entry):
    return [entry[key] for key in ("grade", "raw", "penalty", "out_of", "submission")]


def test_a_student_sees_the_grade_that_counts_and_what_is_missing(serve, tmp_path):
    daemon = serve()
    student = daemon.user("s1")
    assert figures(student.grade()) == [None, None, None, 100, None]
    daemon.course({"points": 20, "due": from_now(-30), "late": {"percent_per_day": 10}, "required_files": "oath.*"})
    assert student.grade()["required_files"] == ["oath.*"]
    write_tree(tmp_path, {"sum.py": RIGHT})
    done = daemon.judge("submit", "sum.py", "--problem=sum", f"--server={daemon.url}", f"--token={student.token}")
    assert "requires oath.*" in done.stderr and "Your grade for sum: 0 of 20." in done.stdout
    assert figures(student.grade()) == [0, 20, 20, 20, 1]

    answer = student.upload("%PDF", filename="oath.pdf").json
    student.result(answer["id"])
    assert answer["missing_files"] == [] and figures(student.grade()) == [16, 20, 4, 20, 1]
    assert "20% of the points is taken off" in " ".join(student.grade()["why"])
    assert daemon.instructor("GET", "grades")["rows"][0][3:7] == ["16", "20", "4", "1"]


def test_partners_share_work_and_a_grade_and_nobody_else_sees_a_name(serve):
    daemon = serve()
    daemon.load(name="other")
    author, partner, stranger = (daemon.user(name) for name in ("author01", "partner01", "stranger01"))
    number, apart = author.judged(RIGHT), author.judged(RIGHT, problem="other")
    assert stranger("GET", "scoreboard")["items"][0]["user"] == "author01"
    daemon.course({"partners": [["author01", "partner01"]]}, {"problem": "other"})
    assert figures(partner.grade()) == figures(author.grade()) == [100, 100, 0, 100, number]
    assert [one["id"] for one in partner("GET", "submissions")["items"]] == [number]
    for part in ("", "/files", "/source"):
        reads = [(partner, number), (partner, apart), (stranger, number)]
        assert [who.send("GET", f"submissions/{one}{part}").status for who, one in reads] == [200, 404, 404]

    daemon.instructor("PUT", "contest", {"scoreboard": "score"})
    stranger.judged(WRONG)
    for path in ("scoreboard", "me/grades", "problems", "problems/sum", "submissions"):
        assert b"author01" not in stranger.send("GET", path).body, path
    assert stranger("GET", "scoreboard?limit=1")["own"]["rank"] == 2
    daemon.admin("contest", "--anonymous=false")
    assert stranger("GET", "scoreboard")["items"][0]["user"] == "author01"


def test_a_problem_is_absent_until_it_opens(serve, tmp_path):
    daemon = serve()
    student = daemon.user("s1")
    write_tree(tmp_path / "exam", PACK)
    assert "admin open exam" in daemon.admin("load", "exam", "--hidden").stdout

    def is_absent():
        answers = [student.send("GET", f"problems/exam{part}")
                   for part in ("", "/statement", "/attachments", "/starter", "/handout")]
        answers += [student.upload(RIGHT, problem="exam"), student.send("POST", "problems/exam/practice?filename=a.py")]
        lists = [student.send("GET", path).body for path in ("problems", "scoreboard", "me/grades", "problems/x")]
        return {answer.status for answer in answers} == {404} and b"exam" not in b"".join(lists)
    assert is_absent()
    daemon.course({"problem": "exam", "opens": from_now(1)})
    daemon.admin("open", "exam")
    assert is_absent()
    daemon.course({"problem": "exam", "opens": from_now(-1)})
    assert student.upload(RIGHT, problem="exam").status == 202


def test_uploads_beyond_the_limit_are_refused_however_many_come_at_once(serve):
    daemon = serve()
    student, partner = daemon.user("s1"), daemon.user("s2")
    daemon.course({"max_attempts": 2, "partners": [["s1", "s2"]], "required_files": "oath.*"})
    failed = student.judged(WRONG)
    with sqlite3.connect(daemon.data / "judge.sqlite") as db:
        db.execute("UPDATE submissions SET verdict = 'JE', score = NULL, first_was_je = true WHERE id = ?", [failed])
    assert partner.grade()["attempts_left"] == 2
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda who: who.upload(PARTLY), [student, partner] * 3))
    assert sorted(answer.status for answer in answers) == [202] * 2 + [409] * 4
    for answer in answers:
        assert student.result(answer.json["id"]) if answer.status == 202 else "allows 2" in answer.json["error"]
    assert student.upload("%PDF", filename="other.pdf").status == 409
    student.judged(RIGHT, filename="oath.py")
    assert (student.grade()["grade"], student.grade()["attempts_left"]) == (40, 0)
    assert student.upload("%PDF", filename="oath.pdf").json["code"] == "no_attempts_left"


def test_adjustments_are_recorded_outlast_an_upload_and_reach_judge_grade(serve, tmp_path):
    daemon = serve()
    staff, first, second, third = daemon.instructor, daemon.user("s1"), daemon.user("s2"), daemon.user("s3")
    settings = {"late_days": 1, "late": {"percent_per_day": 10}}
    homework = {"name": "A", "due": from_now(-60)}
    daemon.course(homework, **settings)
    for student in (first, second):
        student.judged(RIGHT)
    staff("PUT", "users/s1/extension?assignment=A", {"until": 3, "note": "ill"})
    staff("PUT", "users/s3/override?assignment=A", {"grade": 55, "note": "An oral exam."})
    assert staff.send("PUT", "users/s3/override?assignment=A", {"grade": 55}).status == 400
    daemon.course({**homework, "name": "B"}, **settings)
    assert [one.grade("B")["grade"] for one in (first, second, third)] == [100, 80, 55]
    assert [one("GET", "me/grades")["late_days"]["left"] for one in (first, second)] == [1, 0]
    assert "An oral exam." in third.grade("B")["why"][0]
    change, _ = staff("GET", "course/changes?student=s1")["items"]
    assert change["made_by"] == "course-admin" and change["text"].endswith("ill") and change["made_at"]

    tarfile.open(fileobj=io.BytesIO(staff.send("GET", "course/export").body)).extractall(tmp_path)
    times = {one["user"]: one["submitted_at"][:19] for one in staff("GET", "submissions")["items"]}
    write_tree(tmp_path, {**{f"sum/{name}": text for name, text in PACK.items()},
                          **{f"class/{name}@{time}/a.py": RIGHT for name, time in times.items()}})
    daemon.judge("grade", "class", "--course=course.json", "--pattern={student}@{time}", "--out=out")
    results = json.loads((tmp_path / "out/results.json").read_text())
    assert [row["grade"] for row in results["submissions"] + results["missing"]] == [100, 80, 55]
    assert json.loads((tmp_path / "out/late-days.json").read_text()) == {"B": {"late_days_used": {"s2": 1}}}

    daemon.course({"name": "B", "due": from_now(-80)}, **settings)
    assert first("GET", "me/grades")["late_days"]["left"] == 0, "an extension in days moves with the deadline"
    daemon.course({"name": "Resit", "due": from_now(60)}, **settings)
    assert third.grade("Resit")["grade"] is None and '"B"' in staff("GET", "course")["warnings"][0]
    revision = daemon.course({**homework, "name": "B"}, **settings)["revision"]
    daemon.course({**homework, "name": "B", "extensions": {"s1": 1}}, **settings)
    staff("DELETE", "users/s3/override?assignment=B")
    assert [one.grade("B")["grade"] for one in (first, third)] == [90, None]
    assert staff.send("PUT", f"course?revision={revision}", {"assignments": [{"problem": "sum"}]}).status == 409


def test_records_follow_their_work_when_a_file_swaps_or_reuses_names(serve):
    daemon = serve()
    student = daemon.user("s1")
    daemon.course({"name": "A"}, {"name": "B", "problem": "mouse"})
    daemon.instructor("PUT", "users/s1/override?assignment=A", {"grade": 7, "note": "x"})
    daemon.course({"name": "B"}, {"name": "A", "problem": "mouse"})
    assert [student.grade(name)["grade"] for name in "AB"] == [None, 7]
    daemon.course({"name": "B", "problem": "mouse"})
    assert student.grade("B")["grade"] is None


def test_hand_grades_reach_a_team_only_once_released(serve):
    daemon = serve()
    author, partner, other = (daemon.user(name) for name in ("s1", "s2", "s3"))
    grader, second_grader = daemon.user("a1", "assistant"), daemon.user("a2", "assistant")
    daemon.course({"points": 10, "written": RUBRIC, "partners": [["s1", "s2"]]})
    number, others = author.judged(RIGHT), other.judged(PARTLY)
    following = "grading/next?assignment=sum"
    assert [who("POST", following)["submission"] for who in (grader, second_grader)] == [number, others]
    sheet = f"submissions/{number}/hand-grades"
    given = {"points": {"Style": 3, "Report": 5.5}, "comments": [{"file": "sum.py", "line": 1, "text": "Terse."}]}
    assert grader.send("PUT", f"{sheet}?assignment=sum", {"points": {"Style": 5}}).status == 400
    grader("PUT", f"{sheet}?assignment=sum&seen=none", given)
    assert second_grader.send("PUT", f"{sheet}?assignment=sum&seen=none", given).status == 409
    table = grader("GET", "grades")
    assert [table["rows"][1][table["columns"].index(column)] for column in ("sum", "sum written")] == ["18.5", "8.5"]
    assert (partner.grade()["grade"], partner.grade()["written"], partner("GET", sheet)["items"]) == (None, None, [])

    daemon.instructor("PUT", "course/release?assignment=sum")
    assert figures(partner.grade()) == [18.5, 10, 0, 20, number]
    assert partner("GET", sheet)["items"][0]["comments"] == given["comments"]
    assert grader("POST", following) == {"submission": None, "ungraded": 1}
    later = partner.judged(PARTLY)
    assert author.grade()["grade"] == 12.5 and grader("POST", following)["submission"] == later


def test_a_grade_is_out_of_the_pack_that_gave_it(serve):
    daemon = serve()
    student = daemon.user("s1")
    daemon.course({})
    student.judged(RIGHT)
    daemon.load({**PACK, "data/secret/test_group.yaml": "max_score: 50\n",
                 "data/secret/large/test_group.yaml": "max_score: 10\n"})
    assert (student.grade()["out_of"], daemon.user("s2").grade()["out_of"]) == (100, 50)


def test_practice_is_limited_stores_nothing_and_tells_no_answer(serve):
    daemon = serve("--practice-rate=3")
    student = daemon.user("s1")
    daemon.course({"max_attempts": 1})
    route = "problems/sum/practice?filename=a.py"
    assert [(test["name"], test["verdict"]) for test in student("POST", route, WRONG)["tests"]] == [("sample/1", "WA")]
    own = student("POST", f"{route}&input=in", tar({"a.py": WRONG, "in": f"{SECRET} 1\r\n"}))
    assert (own["reason"], own["tests"][0]["output"]) == ("unchecked", "0\n") and "7357002" not in json.dumps(own)
    refused = student.send("POST", "problems/mouse/practice?filename=a.tar&input=in", tar({"a.py": "", "in": "?"}))
    assert refused.status == 400 and "your input" in refused.json["error"]
    assert student.send("POST", route, RIGHT).status == 429
    assert student("GET", "submissions")["items"] == [] and student.grade()["attempts_left"] == 1


def test_a_handout_judges_on_the_samples_and_holds_no_validator_unless_allowed(serve, tmp_path):
    daemon = serve()
    student = daemon.user("s1")
    daemon.load({**PACK, "output_validator/check.py": "raise SystemExit(42)  # the trick\n"}, "checked")
    daemon.judge("init", "sum", "work", "--server", daemon.url, "--token", student.token)
    next((tmp_path / "work").glob("*.py")).write_text(RIGHT)
    assert [test["name"] for test in daemon.judge.result("work")["tests"]] == ["sample/1"]
    daemon.judge("submit", "work")
    assert not [file for file in student("GET", "submissions/1/files")["items"] if ".handout" in file["name"]]
    assert "already there" in daemon.judge("init", "sum", "work", f"--server={daemon.url}", status=2).stderr

    def fetched(folder):
        daemon.judge("init", "checked", folder, f"--server={daemon.url}")
        return "".join(file.read_text() for file in (tmp_path / folder).rglob("*") if file.is_file())
    assert "the trick" not in fetched("closed")
    daemon.instructor("PATCH", "problems/checked", {"full_handout": True})
    assert "the trick" in (full := fetched("full")) and SECRET not in full and RIGHT not in full


def test_samples_are_as_authors_wrote_them_and_full_feedback_needs_a_failure(serve):
    daemon = serve()
    daemon.load({**PACK, "data/secret/large/test_group.yaml": "max_score: 60\nfull_feedback: true\n",
                 "data/sample/1.out": "03\n", "data/sample/2.interaction": "<1\n>2\n",
                 "output_validator/check.py":
                 "import sys\nsys.exit(43 - (int(input()) == int(open(sys.argv[2]).read())))"})
    student = daemon.user("s1")
    assert student("GET", "problems/sum")["samples"] == [
        {"name": "sample/1", "input": "1 2\n", "answer": "03\n"},
        {"name": "sample/2", "input": "", "answer": "", "interaction": "<1\n>2\n"}]
    telling = "import sys\nline = input()\nprint(line, file=sys.stderr)\nprint(sum(map(int, line.split())) % {})\n"
    shown = [SECRET in json.dumps(student.result(student.submit(telling.format(most)))) for most in (10**9, 1000)]
    assert shown == [False, True]
