"""A two-test pack, programs for it and ways to hand them in, for the tests of `judge grade`."""
import csv
import io
import json
import warnings
import zipfile

from harness import write_tree

PACK = {
    "problem.yaml": """
        problem_format_version: 2025-09
        name: Double
        uuid: 7d0c1f0e-52b1-4f7e-9a55-3f6a1d2b8c41
        type: scoring
        limits: {time_limit: 5}
        """,
    "statement/problem.en.md": "Print twice the number.\n",
    "data/secret/small/test_group.yaml": "max_score: 40\n",
    "data/secret/small/1.in": "2\n",
    "data/secret/small/1.ans": "4\n",
    "data/secret/large/test_group.yaml": "max_score: 60\n",
    "data/secret/large/1.in": "31415926\n",
    "data/secret/large/1.ans": "62831852\n",
}
RIGHT = "print(2 * int(input()))\n"
PARTLY = "import sys\nprint('input was', input(), file=sys.stderr)\nprint(4)\n"  # scores 40
WRONG = "print(0)\n"


def zipped(files):
    """The bytes of a zip file, from a dict or from (name, content) pairs."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of names that some tests repeat on purpose
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, content)
    return buffer.getvalue()


def zipped_in(encoding, files):
    """A zip file whose names are in that encoding, and are not marked as UTF-8."""
    names = [name.encode(encoding) for name in files]
    stand_ins = [f"<{number}".ljust(len(name), ">") for number, name in enumerate(names)]
    archive = zipped(zip(stand_ins, files.values()))
    for stand_in, name in zip(stand_ins, names):
        archive = archive.replace(stand_in.encode(), name)
    return archive


class Report:
    """An output folder, and the process that wrote it."""

    def __init__(self, folder, done):
        self.folder, self.stdout = folder, done.stdout
        self.json = json.loads((folder / "results.json").read_text())
        with open(folder / "grades.csv", newline="", encoding="utf-8") as file:
            self.table = list(csv.DictReader(file))
        self.rows = {row["student"]: row for row in self.table}
        self.entries = {entry["student"]: entry for entry in self.json["submissions"]}
        self.grades = {row["student"]: row["grade"] for row in self.table}


class Grader:
    def __init__(self, judge):
        self.judge, self.folder = judge, judge.cwd
        write_tree(self.folder / "double", PACK)

    def write(self, files):
        write_tree(self.folder, files)

    def course(self, *assignments, **settings):
        """Writes course.json, and returns the option that names it."""
        listed = [{"problem": "double", **assignment} for assignment in assignments or [{}]]
        course = {"time_zone": "Europe/Berlin", "assignments": listed, **settings}
        self.write({"course.json": json.dumps(course)})
        return "--course=course.json"

    def __call__(self, path, *args, out="out", status=0, **options):
        done = self.judge("grade", path, "--problem=double", "--out", out, *args,
                          status=status, **options)
        return Report(self.folder / out, done)

    def refusal(self, path, *args):
        return self.judge("grade", path, "--problem=double", "--out=out", *args, status=2).stderr
