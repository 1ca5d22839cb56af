"""The files that record_release.py gives a release, and what it asks of it. Tests read only the recorded copies."""
import json

from serving import PACK, PARTLY, RIGHT, WRONG

LONG = "import sys\n" + "".join(
    f"def step{n}(items):\n    total = {n}\n    for item in items[{n}:]:\n        total {sign}= len(item) + {n}\n"
    f"    return [total, {'sorted(items), ' * n}]\n" for n, sign in enumerate("+-*|^")) + RIGHT
LOUD = "import sys\nprint('thinking', file=sys.stderr)\n" + WRONG
RULES = {"rules": [{"kind": "forbidden_names", "names": ["eval"], "action": "violation"},
                   {"kind": "forbidden_names", "names": ["input"], "name": "reads"}]}
SNAKE = {
    "name": "Snake", "aliases": ["adder"], "code": "snk", "package": "python3", "flush": "call flush()",
    "extensions": [".snake"], "companions": [".tail"], "headers": [".head"], "shebang": "snake", "syntax": "python",
    "entry": "file", "entry_marker": "BEGIN", "programs": ["python3"], "reads": ["/usr/share/doc/python3*"],
    "locate": ["-c", "import sys; print(sys.executable)"], "run": ["{python3}", "./{entry}"],
    "compile": [["{python3}", "-c", "open('built.py', 'w').write('ONE = 1')"]],
    "environment": {"DIALECT": "new"}, "files": {"given.py": "TWO = 2\n"}, "memory_overhead_mib": 16,
    "out_of_memory": ["no room"], "own_threads": ["keeper"], "namesakes": "Viper",
    "precompiled_header": "all.head", "precompile": ["{python3}", "-c", ""],
    "hello": {"hello.snake": "print('hello')\n"},
}
OLD_SNAKE = {"extensions": [".snake"], "entry": "file", "programs": ["python3"], "run": ["{python3}", "./{entry}"],
             "environment": {"DIALECT": "old"}, "telltales": ["too new"], "hello": SNAKE["hello"]}
LANGUAGES = {"snake": SNAKE, "oldsnake": OLD_SNAKE, "cobra": {"variant_of": "oldsnake", "telltales": []}}
COURSE = {
    "name": "Sums", "time_zone": "Europe/Berlin", "roster": "roster.csv", "attempt": "best",
    "late": {"percent": 5, "percent_per_day": 10, "grace_minutes": 15, "max_days": 3},
    "required_files": ["affidavit.*"], "partners": [["student05", "student06"]],
    "assignments": [
        {"name": "Small", "problem": "sum", "groups": ["small"], "points": 20, "due": "2026-02-10 23:59",
         "extensions": {"student03": 1}, "written": {"points": 5, "scores": {"student01": 4.5, "student02": 0}}},
        {"name": "Whole", "problem": "sum", "due": "2026-02-10 23:59", "attempt": "last", "required_files": ["*.py"],
         "extensions": {"student03": "2026-02-12 08:00"}, "late": {"percent_per_hour": 1, "of": "score"},
         "partners": [["student04", "student08"]], "gradebook_column": "Second (12)",
         "written": {"points": 10, "scores": "written.csv", "column": "Essay"}}],
}
ATTEMPTS = [(1, "09-12-00", LONG), (1, "10-12-00", WRONG), (2, "11-00-10", LONG), (3, "12-12-00", PARTLY),
            (4, "10-12-00", RIGHT), (5, "15-12-00", RIGHT), (7, "10-12-00", "def\n")]


def below(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


FILES = {
    "right.py": RIGHT, "partly.py": PARTLY, "wrong.py": LOUD, "broken.py": "def\n", "long.py": LONG,
    "eval.py": "print(eval(input().replace(' ', '+')))\n", "crash.py": "1 / 0\n", "found.py": "print('FOUND')\n",
    **below("sum", PACK), **below("strict", PACK), "strict/judge.json": json.dumps(RULES),
    **below("faulty", PACK), "faulty/output_validator/check.py": "1 / 0\n",
    **below("untrue", PACK), "untrue/submissions/accepted/sum.py": WRONG,
    "own/judge.json": json.dumps({"problem": "sum", "language": "cobra", "entry": "second.snake"}),
    "own/main.py": WRONG, "own/second.snake": RIGHT, "own/main.snake": WRONG,
    "alike/student01.py": LONG, "alike/student02.py": LONG, "alike/student03.zip": "not an archive",
    "config/judge/languages.json": json.dumps(LANGUAGES),
    # Proving these would take most of the tests' time.
    "few/judge/languages.json": json.dumps({name: {"programs": ["absent"]} for name in (
        "c", "cpp", "pypy", "java", "csharp", "prolog", "javascript", "rust")}),
    "legacy/problem.yaml": "name: Sum\n", "legacy/.timelimit": "10\n",
    "legacy/data/secret/1.in": "1 2\n", "legacy/data/secret/1.ans": "3\n",
    "legacy/submissions/accepted/new.snake": "import built, given\nprint(built.ONE + given.TWO)\n",
    "legacy/submissions/accepted/old.snake": "import os\nassert os.environ['DIALECT'] == 'old', 'too new'\nprint(3)\n",
    "legacy/submissions/accepted/viper.snake": "1 / 0\n",
    "marked/a.snake": WRONG, "marked/b.snake": "BEGIN = 1\n" + RIGHT, "script": "#!/bin/snake\n" + RIGHT,
    "full.snake": "raise SystemExit('no room')\n",
    "course.json": "// Comments and trailing commas are allowed.\n" + json.dumps(COURSE)[:-1] + ",}\n",
    "roster.csv": "ID,Name,Email,Section\n" + "".join(
        f"student0{n},Student 0{n},student0{n}@example.edu,{'AB'[n > 6]}\n" for n in range(1, 9)),
    "more.csv": "ID,Name\nstudent10,Student 10\n",
    "written.csv": "ID,Points,Essay\n" + "".join(f"student0{n},0,{n}\n" for n in (1, 2, 3, 4, 5)),
    "gradebook.csv": "Student,ID,SIS Login ID,Section,Small (11),Second (12)\nPoints Possible,,,,25,55\n" + "".join(
        f"Student 0{n},{n},student0{n},A,,\n" for n in (1, 2, 3)),
    **{f"download/Sum_student0{n}_attempt_2026-02-{time}-00_{name}": text for n, time, source in ATTEMPTS
       for name, text in [("sum.py", source)] + [("affidavit.txt", "My own work.\n")] * (n != 4)},
    "download/README": "The download.\n",
    "result.json": json.dumps({"problem": "sum", "language": "python", "verdict": "AC", "score": 100}),
}

# A line that starts with "~" is held to its types alone, and one with "=" to its every value. The others are held to
# their values, but for wording and measurements. From "stored" on, a daemon serves the recorded data.
SCENARIOS = {
    "outputs": """
        judge run right.py --problem ./sum --json
        judge run partly.py --problem ./sum --json --gradescope gradescope.json : gradescope.json
        judge run wrong.py --problem ./sum --json --test sample/1
        judge run crash.py --problem ./sum --json --group small
        judge run broken.py --problem ./sum --json
        judge run eval.py --problem ./strict --json
        judge run right.py --problem ./faulty --json --gradescope failed.json : failed.json
        ~judge run found.py --problem mouse --test sample/01 --json --html report.html
        judge run absent.py --problem ./sum --json
        judge run --no-such-flag --json
        judge verify ./untrue --json
        judge verify ./faulty
        ~XDG_CONFIG_HOME=few judge doctor --json
        ~judge problems --json
        ~judge cache --json
        judge similar alike --json
        judge grade alike --problem ./faulty --out failed
        judge grade absent --problem ./sum --out none
        judge init mouse --language python start : start/judge.json
        judge maze generate --size 3x3 -o maze.txt
        judge maze show maze.txt
        judge maze check maze.txt
        judge maze check right.py
        judge cache --max-size 500M
        judge --version
        judge
        judge no-such-command
        """,
    "packs": """
        judge verify ./largest --json
        judge verify ./guess --json
        judge verify handout/largest --json
        judge verify handout/guess --json
        judge run largest/submissions/accepted/largest.py --problem handout/largest --json
        judge run guess/submissions/accepted/halving.py --problem handout/guess --json
        judge run wrong.py --problem handout/guess --json
        """,
    "course": """
        judge grade download --course course.json --gradebook gradebook.csv --out out \
            : out/results.json out/grades.csv out/gradebook.csv out/junit.xml out/index.html out/summary.md
        judge grade download --course course.json --shard 1/2 --out one
        judge grade download --course course.json --shard 2/2 --out two
        judge merge one two --out merged : merged/grades.csv
        """,
    "languages": """
        judge verify ./legacy --json
        JUDGE_PROBLEMS=. judge run own --json
        judge run marked --problem ./legacy --language adder --json
        judge run script --problem ./legacy --json
        judge run full.snake --problem ./legacy --language snk --json
        """,
    "stored": """
        course-admin GET submissions/7?wait=30
        =course-admin GET submissions/1
        =course-admin GET submissions/2
        =course-admin GET submissions/3
        =course-admin GET submissions/4
        =course-admin GET submissions/5
        =course-admin GET submissions/6
        =course-admin GET submissions
        =course-admin GET users
        =course-admin GET problems
        =course-admin GET course
        =course-admin GET contest
        =course-admin GET scoreboard
        =course-admin GET rejudges
        =course-admin GET rejudges/2/changes
        course-admin GET grades.csv
        =student02 GET scoreboard
        student01 GET me
        worker01 GET me
        student08 GET me
        =student01 GET submissions/1/source
        =student01 GET submissions/1/files
        student01 POST submissions?problem=strict&filename=sum.py @right.py
        course-admin POST rejudges/2/apply
        course-admin GET grades.csv
        course-admin PUT contest {"scoreboard": "score", "anonymous": false, "freeze": null}
        =student02 GET scoreboard
        """,
    "api": """
        ~course-admin GET submissions/7?wait=30
        nobody GET /healthz
        ~nobody GET /metrics
        ~nobody GET /
        nobody GET me
        student01 GET users
        student01 GET submissions/3
        student01 GET no-such-route
        student01 DELETE me
        student01 GET problems
        student01 GET problems/sum
        student01 GET problems/sum/statement
        student01 GET problems/sum/attachments
        student01 GET contest
        student01 GET submissions?limit=1
        student01 GET submissions/1
        student02 GET submissions/3
        student03 GET submissions/4
        course-admin GET problems/sum
        course-admin GET submissions?problem=sum&user=student01&verdict=AC
        course-admin GET users?limit=1&after=student01
        ~course-admin GET bundled
        ~course-admin GET grades
        course-admin POST submissions/3/replay?test=secret/large/1
        course-admin POST problems/sum/similarity
        student01 POST submissions?problem=sum&filename=sum.txt&language=python @wrong.py
        student01 GET submissions/8?wait=30
        course-admin POST users {"name": "student09", "role": "student", "full_name": "Student 09"}
        course-admin POST users {"name": "student09", "role": "student"}
        course-admin POST users/student09/tokens
        course-admin DELETE users/student09/tokens
        course-admin POST roster student10
        course-admin PATCH problems/strict {"open": true}
        course-admin PUT problems/untrue @untrue
        ~course-admin PUT problems/again @sum
        course-admin PUT course {"assignments": [{"problem": "sum", "points": 10}]}
        course-admin DELETE course
        course-admin DELETE rejudges/2
        ~course-admin POST rejudges {"problem": "sum", "submission": 1}
        course-admin GET rejudges/3?wait=30
        """,
    "clients": """
        judge submit right.py --problem sum --json
        judge submit partly.py --problem sum --json
        judge submit right.py --problem sum --json --no-wait
        judge submit right.py --problem absent --json
        judge admin load ./sum --name again
        judge admin load ./untrue
        judge admin show 1 --save saved.py
        judge admin withdraw again
        ~judge admin grades > grades.csv : grades.csv
        judge admin roster more.csv > tokens.csv : tokens.csv
        judge admin apply 999
        judge user add student09 --role student --data data
        judge user token absent --data data
        judge backup copy --data data
        """,
    "worker": """
        student05 GET submissions/7
        worker01 GET worker/queue
        =worker01 POST worker/jobs/{job}/start
        worker01 GET worker/packs/{pack}
        =worker01 GET worker/sources/{source}
        worker01 POST worker/jobs/{job}/progress {"stage": "running", "total": 3}
        worker01 POST worker/jobs/{job}/progress {"test": {"name": "secret/small/1", "verdict": "AC", "secret": true}}
        student05 GET submissions/7
        worker01 PUT worker/jobs/{job}/result?pack={pack} @result.json
        student05 GET submissions/7
        """,
}
