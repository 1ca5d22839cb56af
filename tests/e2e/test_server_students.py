"""What a student does: submit, watch, read."""
import contextlib
import json
import select
import socket
import ssl
import stat
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

from harness import ROOT, write_tree
from serving import PACK, PARTLY, RIGHT, Caller, Daemon, slow, tar, until


def outcome(result):
    tests = [(test["name"], test["verdict"], test["reason"]) for test in result["tests"]]
    return result["verdict"], result["reason"], result["score"], result["groups"], tests


def test_a_bundled_problem_needs_no_set_up_and_agrees_with_judge_run(judge, services):
    token = judge("user", "add", "student01", "--role", "student", "--data", "data", status=0).stdout
    services.append(daemon := Daemon(judge))
    student = Caller(daemon.start(), token.removesuffix("\n"))
    example = ROOT / "submissions/mouse/wrong_answer/gives_up.py"
    number = student.submit(example.read_bytes(), problem="mouse", filename="gives_up.py")
    assert outcome(student.result(number)) == outcome(judge.result(example, "--problem", "mouse"))
    assert student.status(number) == "done"

    later = judge("user", "add", "student02", "--role", "student", "--data", "data", status=0).stdout.strip()
    assert Caller(daemon, later)("GET", "me")["name"] == "student02"
    last = student.result(number)["tests"][-1]["name"]
    replay = daemon.instructor("POST", f"submissions/{number}/replay?test={last}")
    assert replay["secret"] and replay["dialogue"] and replay["scene"]["kind"] == "mouse"


def test_verdicts_arrive_test_by_test(serve, tmp_path):
    student = serve().user("student01")
    number = student.submit(slow(2, tmp_path))
    seen, partial = "nothing", []
    while (detail := student("GET", f"submissions/{number}?wait=30&seen={seen}"))["status"] != "done":
        assert detail["revision"] != seen and detail["result"] is None
        seen = detail["revision"]
        partial.append([test["name"] for test in detail["progress"]["tests"]])
    assert ["sample/1", "secret/large/1"] in partial
    assert (detail["verdict"], detail["score"], detail["progress"]) == ("AC", 100, None)


def test_a_retry_is_no_second_submission_but_a_repeat_is(serve):
    daemon = serve()
    student, other = daemon.user("student01"), daemon.user("student02")
    with ThreadPoolExecutor(8) as pool:
        numbers = set(pool.map(lambda _: student.submit(RIGHT, key="k"), range(8)))
    assert len(numbers) == 1
    assert student.upload(PARTLY, key="k").json["code"] == "key_reused"
    assert len(numbers | {student.submit(RIGHT), student.submit(RIGHT), other.submit(RIGHT, key="k")}) == 4
    daemon.instructor("PATCH", "problems/sum", {"open": False})
    assert {student.submit(RIGHT, key="k")} == numbers
    assert student.upload(RIGHT).json["code"] == "unknown_problem"


def test_bad_uploads_are_refused_with_the_cause_and_leave_nothing(serve):
    student = serve().user("student01")
    for answer, status, cause in [
        (student.upload(RIGHT, problem="summ"), 404, "Did you mean"),
        (student.upload(RIGHT, filename=""), 400, "filename"),
        (student.upload(RIGHT, filename="../sum.py"), 400, "escapes"),
        (student.upload(b"PK\x03\x04 cut short", filename="sum.zip"), 400, "corrupt"),
        (student.upload(tar({"../sum.py": RIGHT}), filename="sum.tar"), 400, "escapes"),
        (student.send("POST", "submissions?problem=sum&filename=a.py&language=cobol", RIGHT), 400, "cobol"),
    ]:
        assert answer.status == status and cause in answer.json["error"], answer.body
    assert student("GET", "submissions")["items"] == []


def test_a_folder_comes_as_a_tar_and_history_is_paged(serve):
    student = serve().user("student01")
    upload = tar({"work/main.py": "import lib\n", "work/lib.py": RIGHT, "work/.DS_Store": "litter"})
    numbers = [student.judged(upload, filename='é "1".tar'), student.judged(PARTLY), student.judged(PARTLY)]
    assert student.result(numbers[0])["verdict"] == "AC"
    assert "cached" not in student.result(numbers[2])["tests"][0]
    files = student("GET", f"submissions/{numbers[0]}/files")["items"]
    assert {file["name"]: file["text"] for file in files} == {"lib.py": RIGHT, "main.py": "import lib\n"}
    source = student.send("GET", f"submissions/{numbers[0]}/source")
    assert source.body == upload
    assert source.headers["Content-Disposition"] == "attachment; filename*=UTF-8''%C3%A9%20%221%22.tar"

    first = student("GET", "submissions?limit=2")
    second = student("GET", f"submissions?limit=2&after={first['next']}")
    assert [item["id"] for item in first["items"] + second["items"]] == numbers[::-1]
    assert second["next"] is None
    assert student("GET", "submissions?verdict=AC&problem=sum")["items"] == second["items"]
    problem = student("GET", "problems/sum")
    assert (problem["best_score"], problem["solved"]) == (100, True)
    assert "<strong>two</strong>" in problem["statement_html"]
    assert problem["samples"] == [{"name": "sample/1", "input": "1 2\n", "answer": "3\n"}]


def test_one_students_fifty_do_not_hold_up_anothers_first(serve, tmp_path):
    daemon = serve("-j", "1")
    eager, other = daemon.user("student01"), daemon.user("student02")
    for i in range(50):
        eager.submit(slow(1, f"{tmp_path} {i}"))
    done_before = len(daemon.events("judged"))
    number = other.judged(RIGHT)
    until(lambda: any(entry["submission"] == number for entry in daemon.events("judged")), "the log")
    order = [entry["submission"] for entry in daemon.events("judged")]
    assert order.index(number) <= done_before + 2 < 40


def test_judge_submit_remembers_its_login_and_exits_as_judge_run(serve, judge, tmp_path):
    daemon = serve()
    token = daemon.user("student01").token
    write_tree(tmp_path, {"sum/mine/main.py": "import lib", "sum/mine/lib.py": RIGHT, "partly.py": PARTLY,
                          "notes.txt": "no program", "chosen/a.py": PARTLY, "chosen/b.py": RIGHT,
                          "chosen/judge.json": '{"problem": "sum", "entry": "b.py"}'})
    assert "--server" in judge("submit", "sum/mine", status=2).stderr
    first = ("submit", "sum/mine", "--server", daemon.url, "--token")
    assert "unknown or revoked" in judge(*first, "x", status=2).stderr
    shown = judge(*first, token, status=0).stdout
    assert "Accepted" in shown and shown.count("AC  secret/small/1") == 1
    assert stat.S_IMODE((tmp_path / "config/judge/login.json").stat().st_mode) == 0o600

    judge("submit", "chosen", status=0)
    assert "--problem" in judge("submit", "partly.py", status=2).stderr
    remote = json.loads(judge("submit", "partly.py", "--problem", "sum", "--json", status=1).stdout)
    pack = write_tree(tmp_path / "packs/sum", PACK)
    assert outcome(remote) == outcome(judge.result("partly.py", "--problem", pack))
    judge("submit", "notes.txt", "--problem", "sum", status=2)
    judge("run", "notes.txt", "--problem", pack, status=2)

    elsewhere = f"http://localhost:{daemon.port}"
    assert "--token" in judge("submit", "sum/mine", "--server", elsewhere, status=2).stderr
    daemon.stop()
    assert "cannot reach" in judge("submit", "sum/mine", "--retry", "0", status=3).stderr


def test_judge_submit_outlasts_a_restart(serve, judge, tmp_path):
    daemon = serve()
    student = daemon.user("student01")
    write_tree(tmp_path, {"slow.py": slow(2, tmp_path)})
    with ThreadPoolExecutor() as pool:
        run = pool.submit(judge, "submit", "slow.py", "--problem", "sum", status=0,
                          env={"JUDGE_SERVER": daemon.url, "JUDGE_TOKEN": student.token})
        until(lambda: daemon.metric("judge_running_submissions"), "the job to start")
        daemon.stop()
        daemon.start()
        assert "trying again" in run.result().stderr
    assert len(student("GET", "submissions")["items"]) == 1


def end_tls(listener, context, port):
    """A proxy for two connections, one after the other."""
    for _ in range(2):
        with contextlib.suppress(OSError), \
                context.wrap_socket(listener.accept()[0], server_side=True) as outer, \
                socket.create_connection(("127.0.0.1", port)) as inner:
            while (ready := select.select([outer, inner], [], [], 60)[0]) and (piece := ready[0].recv(65536)):
                (inner if ready[0] is outer else outer).sendall(piece)


def test_judge_submit_speaks_https_and_checks_the_certificate(serve, judge, tmp_path):
    daemon = serve()
    write_tree(tmp_path, {"right.py": RIGHT})
    subprocess.run("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test "
                   "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem".split(),
                   cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=end_tls, args=(listener, context, daemon.port), daemon=True).start()
        login = {"JUDGE_SERVER": f"https://127.0.0.1:{listener.getsockname()[1]}",
                 "JUDGE_TOKEN": daemon.user("student01").token}
        command = ("submit", "right.py", "--problem", "sum")
        assert "certificate" in judge(*command, env=login, status=2).stderr
        judge(*command, env={**login, "SSL_CERT_FILE": str(tmp_path / "cert.pem")}, status=0)
