"""Makes packs of unit tests, and reads their results."""
import json

from harness import write_tree

TIERS = ("namespaces", "landlock")


def new_pack(judge, tests, solution, *options, name="pack", status=0):
    """The pack's folder, with what `judge new` printed."""
    done = judge("new", name, "--tests", write_tree(judge.cwd / f"{name}-tests", tests),
                 "--solution", write_tree(judge.cwd / f"{name}-solution", solution), *options, status=status)
    return judge.cwd / name, done.stdout + done.stderr


def configure(pack, top=None, **suite):
    settings = json.loads((pack / "judge.json").read_text())
    settings["suite"].update(suite)
    (pack / "judge.json").write_text(json.dumps({**settings, **(top or {})}))


def set_time_limit(pack, seconds):
    text = (pack / "problem.yaml").read_text()
    before, _, rest = text.partition("time_limit: ")
    (pack / "problem.yaml").write_text(f"{before}time_limit: {seconds}\n{rest.partition(chr(10))[2]}")


def hand_in(judge, pack, files, *options):
    number = len(list(judge.cwd.glob("submission-*")))
    return judge.result(write_tree(judge.cwd / f"submission-{number}", files), "--problem", pack, *options)


def outcomes(result):
    """The reason of each test, or "AC", by the last part of its name."""
    return {test["name"].rpartition("/")[2].rpartition("::")[2]: test["reason"] or test["verdict"]
            for test in result["tests"]}


def students_view(judge, pack, files):
    """All that a student is shown, as Gradescope gets it."""
    hand_in(judge, pack, files, "--gradescope", "shown.json")
    return json.dumps(json.loads((judge.cwd / "shown.json").read_text()), ensure_ascii=False)
