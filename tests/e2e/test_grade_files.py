"""A class's rosters, archives and gradebooks, as other systems and languages save them."""
import json
import os
import tarfile
import unicodedata

import pytest

from classes import PARTLY, RIGHT, WRONG, Grader, Report, zipped, zipped_in


@pytest.fixture
def grade(judge):
    return Grader(judge)


def decomposed(text):
    return unicodedata.normalize("NFD", text)


def test_a_placeholder_shares_no_grade_and_each_team_is_shown(grade):
    grade.write({"class/s1.py": RIGHT, "class/s2.py": WRONG, "class/Owls.py": PARTLY, "class/alone.py": RIGHT,
                 "roster.csv": "ID,Team\ns1,alone\ns2,alone\ns3,alone\ns4,Owls\ns5,Owls\n"})
    course = grade.course(roster="roster.csv")
    report = grade("class", course)
    assert report.grades == {"s1": "100", "s2": "0", "s3": "", "s4": "40", "s5": "40", "alone": "100"}
    grade("class", course, "--shard=1/1", out="shard")
    for summary in (report.stdout, grade.judge("merge", "shard", "--out=all").stdout):
        assert '"alone" is taken to mean no team' in summary and '"Owls" (2 people): s4, s5' in summary
    report = grade("class", grade.course({"roster_teams": False}, roster="roster.csv"))
    assert report.grades["s5"] == "" and report.json["teams"] == []
    report = grade("class", grade.course({"partners": [["s1", "s2", "s3"]]}, roster="roster.csv"))
    assert report.grades["s3"] == "100" and report.json["warnings"] == []


def test_github_classroom_repositories_go_to_the_identifiers(grade):
    grade.write({"class/lab-2-Red-Fox/a.py": RIGHT, "class/lab-2-night-owls/a.py": PARTLY,
                 "roster.csv": "identifier,github_username,github_id,name,group_name\n"
                               "a01,red-fox,7,,\nb01,hen,8,H,Night Owls\nc01,owl,9,,Night Owls\nd01,,,,\n"})
    report = grade("class", grade.course(roster="roster.csv"), "--pattern=lab-2-{student}")
    assert report.grades == {"a01": "100", "b01": "40", "c01": "40", "d01": ""}


def test_decomposed_names_match_everywhere(grade):
    grade.write({decomposed("class/übung-noël/a.py"): RIGHT, decomposed("class/übung-noël/Erklärung.txt"): "x",
                 "times.csv": "ID,Submitted\nnoël,2026-02-12 10:00\n", "book.csv": "ID,Double\nnoël,\n",
                 "written.csv": decomposed("ID,Points\nnoël,3\n")})
    course = grade.course({"due": "2026-02-10", "extensions": {"noël": 1}, "late": {"percent_per_day": 10},
                           "required_files": ["erklärung.*"], "written": {"points": 5, "scores": "written.csv"}})
    report = grade("class", course, "--pattern=übung-{student}", "--times=times.csv", "--gradebook=book.csv")
    assert report.grades == {"noël": "93"}
    assert (report.folder / "gradebook.csv").read_text() == "ID,Double\nnoël,93.00\n"


@pytest.mark.parametrize("encoding", ["cp437", "utf-8"])
def test_a_zip_needs_no_option_for_the_encodings_of_its_format(grade, encoding):
    grade.write({"class.zip": zipped_in(encoding, {"Åsa Núñez/a.py": RIGHT, "Léo Süß/a.py": PARTLY}),
                 "roster.csv": "ID,Name\n1,Åsa Núñez\n2,Léo Süß\n"})
    report = grade("class.zip", grade.course(roster="roster.csv"))
    assert report.grades == {"1": "100", "2": "40"} and report.json["warnings"] == []


# In GBK the first name is also valid UTF-8, and in CP932 the first letter ends in the byte of a backslash.
@pytest.mark.parametrize("encoding, names", [
    ("gbk", ["陆薇", "王芳"]), ("cp932", ["能登", "山田"]), ("cp866", ["Яна", "Олег"])])
@pytest.mark.parametrize("other", ["zip", "roster", "both"])
def test_any_other_encoding_is_asked_for_and_then_read(grade, encoding, names, other):
    files = {f"{names[0]}/a.py": RIGHT, f"{names[1]}/a.py": PARTLY}
    roster = f"ID,Name\n1,{names[0]}\n2,{names[1]}\n"
    grade.write({"class.zip": zipped_in("utf-8" if other == "roster" else encoding, files),
                 "roster.csv": roster.encode("utf-8" if other == "zip" else encoding)})
    course = grade.course(roster="roster.csv")
    warnings = " ".join(grade("class.zip", course).json["warnings"])
    assert "--encoding" in warnings
    assert ("class.zip" in warnings, "roster.csv" in warnings) == (other != "roster", other != "zip")
    report = grade("class.zip", course, "--encoding", encoding)
    assert report.grades == {"1": "100", "2": "40"} and report.json["warnings"] == []


def test_the_named_encoding_holds_for_folders_and_for_every_table(grade):
    grade.write({os.fsdecode("class/Яна/a.py".encode("cp1251")): RIGHT,
                 "times.csv": "Name,Submitted\nЯна,11 февраля 2026 10:00\n".encode("cp1251"),
                 "written.csv": "Name,Points\nЯна,2\n".encode("cp1251"), "roster.csv": "ID,Name\n1,Яна\n"})
    course = grade.course({"due": "2026-02-10", "late": {"percent": 10},
                           "written": {"points": 5, "scores": "written.csv"}}, roster="roster.csv")
    complaint = grade.refusal("class", course)
    assert "written.csv is not UTF-8" in complaint and "--encoding" in complaint
    assert grade("class", course, "--times=times.csv", "--encoding=windows-1251").grades == {"1": "92"}


def test_a_name_marked_as_utf8_stays_so_beside_the_named_encoding(grade):
    archive = zipped({"Zoë.py": RIGHT, "xxx.py": PARTLY}).replace(b"xxx", "Яна".encode("cp866"))
    grade.write({"class.zip": archive})
    assert grade("class.zip", "--encoding=cp866").grades == {"Zoë": "100", "Яна": "40"}


def test_the_named_encoding_holds_for_a_tar(grade):
    grade.write({"a.py": RIGHT})
    with tarfile.open(grade.folder / "class.tgz", "w:gz", format=tarfile.GNU_FORMAT, encoding="koi8-r") as archive:
        archive.add(grade.folder / "a.py", "Яна.py")
    assert grade("class.tgz", "--encoding=KOI8-R").grades == {"Яна": "100"}


def test_a_wrong_encoding_is_refused(grade):
    grade.write({"class.zip": zipped_in("cp437", {"René/a.py": RIGHT, "Noé/a.py": RIGHT})})
    assert '"elvish" is not a known encoding' in grade.refusal("class.zip", "--encoding=elvish")
    for name in ("GBK", "utf-8"):
        assert f"class.zip is neither UTF-8 nor {name}" in grade.refusal("class.zip", "--encoding", name)


def test_similar_takes_an_encoding(grade, request):
    source = (request.config.rootpath / "submissions/mouse/accepted/recursive.py").read_text()
    grade.write({"class.zip": zipped_in("cp866", {"Яна.py": source, "Олег.py": source})})
    pair, = json.loads(grade.judge("similar", "class.zip", "--encoding=cp866", "--json").stdout)["pairs"]
    assert {pair["a"], pair["b"]} == {"class.zip/Яна.py", "class.zip/Олег.py"}


@pytest.mark.parametrize("encoding", ["cp1251", "cp932", "utf-16"])
def test_a_gradebook_comes_back_byte_for_byte(grade, encoding):
    book = '"Student","ID","Double (4)"\r\n"Points Possible","","50"\n"Яна, Ю.","s1",{}\r\n\r\n"Б\r\nВ",s2,"1"'
    grade.write({"class/s1.py": PARTLY, "book.csv": book.format('""').encode(encoding)})
    report = grade("class", "--gradebook=book.csv")
    assert (report.folder / "gradebook.csv").read_bytes() == book.format("20.00").encode(encoding)


def test_a_gradebook_that_lacks_a_student_names_the_file_that_is_not_utf8(grade):
    grade.write({"class.zip": zipped_in("cp866", {"Яна.py": RIGHT, "Олег.py": RIGHT}),
                 "book.csv": "Name,Double\nЯна,\n"})
    assert "class.zip is not UTF-8" in grade("class.zip", "--gradebook=book.csv").stdout
    merged = Report(grade.folder / "all", grade.judge("merge", "out", "--gradebook=book.csv", "--out=all"))
    assert "--encoding" in merged.stdout


@pytest.mark.parametrize("headings, participant, time", [
    ("Identifiant,Nom complet,Statut,Note,Note maximale,La note peut être modifiée,"
     "Dernière modification (travail remis),Dernière modification (note)", "Participant",
     "mercredi 11 février 2026, 09:00"),
    ("Identificativo,Nome,Stato,Valutazione,Voto massimo,Modificabile,"
     "Ultima modifica (consegna),Ultima modifica (valutazione)", "Partecipante ", "mercoledì, 11 febbraio 2026, 09:00"),
    ("ID,姓名,状态,成绩,最高分,可改,最后修改（提交）,最后修改（成绩）", "参与者", "2026年02月11日 星期三 09:00")])
def test_a_translated_worksheet_gives_the_times_and_takes_the_grades(grade, headings, participant, time):
    sheet = f'{headings}\n{participant}5,Student One,x,{{}},10.00,y,"{time}",-\n'
    grade.write({"class/Student One_5_assignsubmission_file/a.py": RIGHT, "sheet.csv": sheet.format("")})
    report = grade("class", grade.course({"due": "2026-02-10", "late": {"percent": 30}}),
                   "--times=sheet.csv", "--gradebook=sheet.csv")
    assert (report.folder / "gradebook.csv").read_text() == sheet.format("7.00")


def test_the_column_of_times_can_be_named(grade):
    grade.write({"class/s1.py": RIGHT, "times.csv": "ID,Time,Inlämnad\ns1,2026-02-01 10:00,2026-02-11 10:00\n"})
    options = [grade.course({"due": "2026-02-10", "late": {"percent": 30}}), "--times=times.csv"]
    assert grade("class", *options, "--times-column=inlämnad").grades == {"s1": "70"}
    assert "The columns are: ID, Time, Inlämnad" in grade.refusal("class", *options, "--times-column=When")


def test_rows_that_name_nobody_are_reported(grade):
    grade.write({"class/s1.py": RIGHT, "written.csv": "Who,Name,Points\ns1,,4\n"})
    report = grade("class", grade.course({"written": {"points": 5, "scores": "written.csv"}}))
    assert report.grades == {"s1": ""} and "written.csv: rows with nothing under Name" in report.stdout


def test_a_repeated_key_is_refused_and_a_null_is_reported(grade):
    grade.write({"class/s1.py": RIGHT,
                 "twice.json": '{"assignments": [{"problem": "double", "points": 1,\n"points": 2}]}'})
    assert 'twice.json:2: the key "points" is written twice' in grade.refusal("class", "--course=twice.json")
    assert '"percent" is null' in grade("class", grade.course(late={"percent": None})).stdout


def test_a_score_without_a_maximum_needs_a_full_score(grade):
    grade.write({"class.zip": zipped({"s1.py": RIGHT, "s2.py": PARTLY}),
                 "double/data/secret/test_group.yaml": "max_score: unbounded\n"})
    assert '"full_score"' in grade("class.zip", grade.course({"points": 10})).stdout
    assert grade("class.zip", grade.course({"points": 10, "full_score": 80})).grades == {"s1": "10", "s2": "5"}


def test_the_named_encoding_holds_for_the_gradebook_and_for_required_files(grade):
    book = "Name,Double\n王芳,{}\n"
    grade.write({"class/王芳.zip": zipped_in("gbk", {"a.py": RIGHT, "声明.txt": "x"}),
                 "class/s2.zip": zipped_in("cp437", {"é.txt": "x", "a.py": RIGHT}),
                 "book.csv": book.format("").encode("gbk")})
    report = grade("class", grade.course({"required_files": ["声明.*"]}), "--gradebook=book.csv", "--encoding=GBK")
    grade.judge("merge", "out", "--gradebook=book.csv", "--encoding=GBK", "--out=all")
    for folder in (report.folder, grade.folder / "all"):
        assert (folder / "gradebook.csv").read_bytes() == book.format("100.00").encode("gbk")
    assert grade("class", grade.course({"required_files": ["é.txt"]}), "--encoding=GBK").grades["s2"] == "100"


def test_a_repeated_key_in_judge_json_is_named_and_costs_nothing(grade):
    grade.write({"s1/a.py": RIGHT, "s1/judge.json": '{"entry": "b.py", "entry": "a.py"}',
                 "double/judge.json": '{"claims": "b.py", "claims": "a.py"}'})
    result = grade.judge.result("s1", "--problem=double")
    assert result["score"] == 100 and r'\"entry\" is written twice' in json.dumps(result)
    assert '"claims" is written twice' in grade.judge("verify", "double", status=None).stdout


def test_a_large_scan_costs_nothing_wherever_it_lies(grade):
    scan = b"\0" * (17 << 20)
    inner = zipped({"a.py": RIGHT, "scan.tif": scan})
    grade.write({"class/s1/a.py": RIGHT, "class/s1/scan.bmp": scan, "class/s2/work.zip": inner,
                 "class/s3.zip": zipped({"work.zip": inner}),
                 "class/s4/work.zip": zipped({"a.py": RIGHT + "#" * (17 << 20), "scan.png": "x"})})
    report = grade("class", grade.course({"required_files": ["scan.*"]}))
    assert report.grades == {"s1": "100", "s2": "100", "s3": "100", "s4": "0"}
    assert "larger than the limit of 16 MiB" in report.stdout
