"""`judge grade` on downloads as course sites and students make them: nobody is zeroed, merged or dropped."""
import os

import pytest

from classes import PARTLY, RIGHT, WRONG, Grader, Report, zipped


@pytest.fixture
def grade(judge):
    return Grader(judge)


def test_a_folder_has_one_student_for_each_entry_whatever_is_wrong_with_it(grade):
    grade.write({
        "class/s1.py": RIGHT, "class/s1.pdf": "a report", "class/s.2/hw/main.py": PARTLY,
        "class/bin/main.py": RIGHT,
        "class/s3.zip": zipped({"hw/main.py": RIGHT, "__MACOSX/hw/._main.py": "x",
                                "hw/scan.pdf": b"\0" * (17 << 20)}),
        "class/cut.zip": zipped({"main.py": RIGHT})[:40], "class/escapes.zip": zipped({"../../x.py": RIGHT}),
        "class/essay.docx": "words", "class/twin.py": RIGHT, "class/twin/main.py": WRONG,
        "class/README.md": "notes", "class/.DS_Store": "x"})
    (grade.folder / "class/empty").mkdir()
    os.mkfifo(grade.folder / "class/pipe.py")
    report = grade("class")
    assert report.grades == {"s1": "100", "s.2": "40", "bin": "100", "s3": "100", "twin.py": "100",
                             "twin": "0", "cut": "0", "escapes": "0", "essay": "0", "empty": "0", "pipe": "0"}
    for student, cause in {"cut": "corrupt", "escapes": "escapes", "empty": "empty"}.items():
        assert report.rows[student]["status"] == "unreadable"
        assert cause in report.entries[student]["result"]["message"]
    assert "share one name" in report.rows["twin"]["notes"]
    assert [skipped["file"] for skipped in report.json["skipped"]] == [".DS_Store", "README.md"]
    assert report.rows["s1"]["submitted"] == "unknown"


def test_a_zipped_class_folder_is_looked_into_but_a_class_of_one_is_not(grade):
    grade.write({"class.zip": zipped({"week3/s1/main.py": RIGHT, "week3/s2.py": PARTLY}),
                 "one/s1/main.py": RIGHT, "one/s1/notes.txt": ""})
    assert grade("class.zip").grades == {"s1": "100", "s2": "40"}
    assert grade("one").grades == {"s1": "100"}


@pytest.mark.parametrize("form", ["lab_3_120{}_main", "student{}_2026_3_lab"])
def test_names_that_only_look_like_canvas_merge_nobody(grade, form):
    grade.write({f"class/{form.format(1)}.py": RIGHT, f"class/{form.format(2)}.py": PARTLY})
    assert grade("class").grades == {form.format(1): "100", form.format(2): "40"}


def test_canvas_is_grouped_by_user_id_with_names_restored(grade):
    grade.write({"downloads/submissions.zip": zipped({
        "twinstudent_1201_9001_main-2.py": "import helper\nprint(helper.twice(int(input())))\n",
        "twinstudent_1201_9002_helper-1.py": "def twice(n):\n    return 2 * n\n",
        "twinstudent_1201_9003_demo.mp4": b"\0" * (17 << 20),
        "twinstudent_LATE_1202_9004_hw-1.zip": zipped({"hw.zip": zipped({"hw/a.py": PARTLY})}),
        "threestudent_1203_link.html": "<a>", "by-mail.py": RIGHT})})
    report = grade("downloads")
    assert report.json["layout"] == "canvas"
    assert report.grades == {"1201": "100", "1202": "40", "1203": "0", "by-mail": "100"}
    assert (report.rows["1202"]["late"], report.rows["1202"]["penalty"]) == ("yes", "0")
    assert "not named as the rest" in report.rows["by-mail"]["notes"]


def test_moodle_keeps_namesakes_apart_even_when_the_roster_cannot(grade):
    grade.write({"moodle.zip": zipped({
        "Twin Student_5_assignsubmission_file/src/a.py": RIGHT,
        "Twin Student_5_assignsubmission_onlinetext/onlinetext.html": "<p>",
        "Twin Student_6_assignsubmission_file_/a.py": WRONG,
        "Student Één_7_assignsubmission_file_a.py": PARTLY}),
        "roster.csv": 'id,name\n6,"Één, Student"\n70,Twin Student\n'})
    assert grade("moodle.zip").grades == {"5": "100", "6": "0", "7": "40"}
    report = grade("moodle.zip", grade.course(roster="roster.csv"))
    assert report.grades == {"5": "100", "6": "40", "6 (2)": "0", "70": ""}
    assert "both seem to be from 70" in report.rows["5"]["notes"]


def test_blackboard_follows_its_receipts_and_takes_the_last_attempt_with_a_program(grade):
    first, second = "HW_1_s_1_attempt_2026-02-09-10-00-00", "HW_1_s_1_attempt_2026-02-10-10-00-00"
    other = "HW_1_s_2_attempt_2026-02-10-11-00-00"
    grade.write({"bb.zip": zipped({
        f"{first}_a.py": RIGHT, f"{second}_a.py": PARTLY,
        "HW_1_s_1_attempt_2026-02-10-10-05-00_essay.pdf": "x",
        f"{other}.txt": "Name: Student Two (s_2)\r\nFiles:\r\n"
                        "\tOriginal filename: a.py\r\n\tFilename: 3f9a\r\n",
        "3f9a": RIGHT})})
    report = grade("bb.zip")
    assert report.grades == {"s_1": "40", "s_2": "100"}
    assert report.rows["s_1"]["submitted"] == "2026-02-10 10:00:00"
    assert report.rows["s_2"]["name"] == "Student Two"


def test_a_pattern_reads_folders_and_attempts(grade):
    grade.write({"class/s1/try-9/a.py": RIGHT, "class/s1/try-10/a.py": PARTLY, "class/s2/try-1/a.py": RIGHT,
                 "class/s2/scratch.py": WRONG})
    report = grade("class", "--pattern", "{student}/try-{attempt}")
    assert report.grades == {"s1": "40", "s2": "100"}
    assert "s2/scratch.py: its name does not fit" in report.stdout
    assert "that fit the pattern" in grade.refusal("class", "--pattern", "hw-{student}")


def test_damage_in_the_download_is_a_blank_grade_and_not_a_zero(grade):
    whole = zipped({"s1.py": RIGHT, "s2.py": PARTLY, "../s3.py": RIGHT})
    grade.write({"class.zip": whole.replace(b"print(4)", b"print(5)"), "cut.zip": whole[:-30]})
    report = grade("class.zip", status=3)
    assert report.grades == {"s1": "100", "s2": ""}
    assert report.entries["s2"]["result"]["score"] is None
    assert "../s3.py" in report.stdout and not (grade.folder / "s3.py").exists()
    assert "cut short" in grade.refusal("cut.zip")


def test_the_problem_is_told_from_claimed_names_and_its_parts_have_their_own_deadlines(grade, request):
    source = (request.config.rootpath / "submissions/foxhen/accepted/depth_first/foxhen.db").read_text()
    grade.write({"class/one_1201_9001_foxhen-1.db": source,
                 "times.csv": "ID,Submitted\n1201,2026-02-11 08:00\n"})
    course = grade.course({}, *[{"name": part, "problem": "foxhen", "groups": [part], "points": 8, "due": due}
                                for part, due in [("part1", "2026-02-10"), ("part2", "2026-02-17")]],
                          late={"percent_per_day": 25})
    grade.judge("grade", "class", course, "--times", "times.csv", "--out", "out", status=0)
    lines = (grade.folder / "out/grades.csv").read_text().splitlines()[1:]
    assert [line.split(",")[3:10] for line in lines] == [["part1", "graded", "AC", "8", "2", "", "6"],
                                                         ["part2", "graded", "AC", "8", "0", "", "8"]]


def test_a_lone_file_named_after_its_student_is_the_file_that_the_pack_claims(grade, request):
    source = request.config.rootpath / "submissions/tileboard/accepted/flat_list/boardtypes.py"
    grade.write({"class/s1.py": source.read_bytes()})
    course = grade.course({"problem": "tileboard", "groups": ["equality"], "points": 5})
    done = grade.judge("grade", "class", course, "--out", "out", status=0)
    assert Report(grade.folder / "out", done).grades == {"s1": "5"}


def test_an_unzipped_class_in_a_wrapper_is_no_single_student(grade):
    grade.write({"a/hw/s1/x.py": RIGHT, "a/hw/s2/x.py": PARTLY, "b/hw/s1.py": RIGHT, "b/hw/s2.py": PARTLY})
    assert grade("a").grades == {"s1": "100", "s2": "40"}
    assert "If it is the class" in grade("b").rows["hw"]["notes"]


def test_two_versions_of_a_file_from_canvas_are_flagged(grade):
    grade.write({"d/onestudent_1201_9001_main.py": PARTLY, "d/onestudent_1201_9002_main-1.py": RIGHT,
                 "d/twostudent_1202_9003_main-1.py": RIGHT})
    rows = grade("d").rows
    assert "two versions of one file" in rows["1201"]["notes"] and "versions" not in rows["1202"]["notes"]
