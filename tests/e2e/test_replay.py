"""The page that `judge run --html` writes, in a browser."""
import json
import re

import pytest
from selenium.webdriver.common.keys import Keys

import browser
from classes import PARTLY, RIGHT, WRONG, Grader
from harness import ROOT, write_tree
from packs import writing_pack

chromium, page = browser.chromium, browser.page

EXAMPLES = ROOT / "submissions"
MAZE = """
    +---+---+---+
    | S     |   |
    +---+   +   +
    | G         |
    +---+---+---+
    """
TREK = ["MOVE N", "sniff", "MOVE E", "move  e", "MOVE S", "MOVE W", "SNIFF", "FOUND"]
MARKUP = "</script><!-- <script>window.ran = 1</script><img src=x onerror=window.ran=1>&amp;"


@pytest.fixture
def report(judge, page, tmp_path):
    """Judges, opens the report, and gives the result."""
    def run(*args):
        result = judge.result(*args, "--html", "report.html")
        page.open((tmp_path / "report.html").as_uri())
        page.one(".summary")
        return result
    return run


@pytest.fixture
def recital(report, tmp_path):
    """Reports on a program that says these lines, whatever the judge replies, to one case."""
    def run(problem, case, lines):
        source = f"import os, sys\nos.write(1, {chr(10).join([*lines, '']).encode()!r})\nsys.stdin.read()\n"
        write_tree(tmp_path, {"case.txt": case, "recite.py": source})
        return report("recite.py", "--problem", problem, "--input", "case.txt")
    return run


def step(page):
    return int(page.one("[type=range]").get_property("value"))


def scrub(page, to):
    page.js("const range = document.querySelector('[type=range]'); range.value = arguments[0];"
            "range.dispatchEvent(new Event('input'))", to)


def spaced(dialogue):
    return [f"{line[0]} {line[1:]}".removesuffix("\r") for line in dialogue]


def counters(page):
    return dict(zip(page.texts("judge-player dt"), page.texts("judge-player dd")))


def places(page, sprites, frame):
    """Each sprite's origin, as shares of the frame's width and height."""
    return page.js("""const box = document.querySelector(arguments[1]).getBoundingClientRect();
        return [...document.querySelectorAll(arguments[0])].map(sprite => sprite.getScreenCTM())
            .map(({e, f}) => [(e - box.x) / box.width, (f - box.y) / box.height])""", sprites, frame)


def cell_of(page, sprite):
    [(x, y)] = places(page, sprite, ".maze")
    return int(2 * y), int(3 * x)


def pixel(page, layer, row, col):
    """The colour of one of MAZE's canvases at a place measured in cells."""
    return page.js("""const [selector, y, x] = arguments, canvas = document.querySelector(selector);
        return [...canvas.getContext('2d').getImageData(x * (canvas.width - 1), y * (canvas.height - 1), 1, 1)
            .data]""", f"canvas.{layer}", row / 2, col / 3)


def inner_walls(page, layer):
    middles = {"below start": (1, 0.5), "beside start": (0.5, 1), "top right": (0.5, 2), "centre": (1, 1.5)}
    return {name for name, place in middles.items() if pixel(page, layer, *place)[3] > 0}


def test_the_summary_and_groups_are_those_of_the_result(report, page, tmp_path):
    result = report(EXAMPLES / "mouse/wrong_answer/gives_up.py")
    assert page.text(".summary h2") == "Wrong answer"
    assert page.text(".summary .message") == result["message"]
    assert page.one(".ring").get_attribute("aria-label") == f"Score {result['score']} / 100"
    assert len(result["groups"]) > 1
    assert page.texts(".group h3") == [group["name"] for group in result["groups"]]
    assert page.texts(".group .verdict") == [group["verdict"] for group in result["groups"]]
    assert len(page.all(".chip")) == len(result["tests"])
    assert page.text(".test h2") == result["failed_test"]

    page.all(".chip")[-1].click()
    assert page.text(".test h2") == result["tests"][-1]["name"]
    assert page.all(".maze"), "a secret test has its replay too"
    assert page.js("return performance.getEntriesByType('resource').length") == 0
    assert re.search(r"<noscript>.*Wrong answer.*</noscript>", (tmp_path / "report.html").read_text(), re.S)


def test_the_mouse_finds_walls_in_step_with_the_dialogue(recital, page):
    assert recital("mouse", MAZE, TREK)["verdict"] == "AC"
    assert cell_of(page, ".mouse") == cell_of(page, ".cheese") == (1, 0)
    assert counters(page) == {"Moves": "5", "Cells visited": "4 / 6", "Cells sniffed": "2 / 6"}
    assert inner_walls(page, "truth") == {"below start", "top right"}
    assert inner_walls(page, "found") == {"top right"}

    scrub(page, 3)
    assert cell_of(page, ".mouse") == (0, 1)
    assert page.texts(".line.now") == ["> MOVE E", "< OK"]
    assert inner_walls(page, "found") == set()
    assert pixel(page, "found", 0, 0.5)[3] > 0, "the rim above the start, found by the first move"

    page.click("Step forward")
    assert page.text(".caption") == "Bumps into a wall to the east."
    assert inner_walls(page, "found") == {"top right"}

    page.one(".legend input").click()
    assert not page.one("canvas.truth").is_displayed() and not page.one(".cheese").is_displayed()
    page.until(lambda: not page.one(".line[data-number='14']").click())
    assert page.text(".caption") == "Sniffs: cheese!"
    assert page.one(".cheese").is_displayed()


def test_the_keyboard_steps_plays_and_sets_the_speed(recital, page):
    recital("mouse", MAZE, TREK)
    page.press(Keys.ARROW_LEFT, Keys.ARROW_LEFT)
    assert step(page) == 6
    page.press(Keys.HOME, Keys.ARROW_LEFT, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT)
    assert step(page) == 3
    page.press("+", "+", "-")
    assert page.one("[aria-label=Speed]").get_property("value") == "2"
    page.press(Keys.SPACE)
    page.until(lambda: step(page) == 8 and page.all("[aria-label=Play]"), "the end")
    page.press(Keys.HOME, Keys.SPACE, Keys.SPACE)
    assert page.all("[aria-label=Play]")
    page.press(Keys.END)
    assert page.texts(".line.now") == ["> FOUND"]


def test_light_and_dark_reach_the_canvas_and_a_phone_fits(recital, page):
    recital("mouse", MAZE, TREK)

    def wall_is_bright():
        return pixel(page, "found", 0.5, 2)[0] > 128

    assert not wall_is_bright()
    page.prefer("dark")
    page.until(wall_is_bright, "walls for a dark page")
    page.click("Switch between light and dark")
    assert not wall_is_bright()
    page.js("localStorage.clear()")
    page.resize(browser.PHONE)
    assert page.overflow() == 0
    assert cell_of(page, ".mouse") == (1, 0)


def test_a_step_of_a_long_trek_costs_no_more_than_one_of_a_short(report, page, tmp_path):
    write_tree(tmp_path, {"hall.txt": "S" + "\n".join(["." * 158] * 158)[1:]})
    result = report(EXAMPLES / "mouse/accepted/iterative.c", "--input", "hall.txt")
    moves = sum(line.upper().startswith(">MOVE") for line in result["tests"][0]["dialogue"])
    assert moves >= 50_000
    assert counters(page)["Moves"] == f"{moves:,}"
    assert len(page.all("main *")) < 400
    page.js("""window.strokes = 0;
        for (const name of ['fillRect', 'fill', 'clearRect']) {
          const canvas = CanvasRenderingContext2D.prototype, paint = canvas[name];
          canvas[name] = function (...args) { strokes++; paint.apply(this, args); };
        }""")
    scrub(page, 40_000)
    assert page.js("const before = strokes; strokes = 0; return before") > 1000
    scrub(page, 40_100)
    assert page.js("return strokes") <= 100
    assert page.texts(".line.now") == spaced(result["tests"][0]["dialogue"][80_199:80_201])


def on_the_left(page):
    return [sum(x < 0.5 for x, _ in places(page, kind, ".river")) for kind in (".fox", ".hen", ".boat")]


def test_the_boat_crosses_as_each_solution_says(recital, page):
    good = [[2, 2, 1], [1, 1, 0], [1, 2, 1], [1, 0, 0], [2, 0, 1], [0, 0, 0]]
    result = recital("river", "2 2 2", [json.dumps(good), "[[2,2,1],[2,1,0],[2,2,1],[0,0,0]]"])
    assert result["reason"] == "unsafe_state"
    assert page.text(".caption.bad") == result["tests"][0]["message"]
    assert len(page.all(".bank.unsafe")) == 1
    page.choose("[aria-label=Part]", "Solution 1")
    assert step(page) == 0
    for trip, state in enumerate(good):
        scrub(page, trip)
        assert on_the_left(page) == state == json.loads(page.text(".line mark"))
    assert page.text(".caption") == "The boat takes 2 foxes over. Everyone is across."
    assert not page.all(".bank.unsafe")


def test_prolog_answers_are_crossings_too(report, page):
    report(EXAMPLES / "foxhen/accepted/depth_first", "--group", "part2")
    assert counters(page) == {"Solution": "4 / 4", "Trip": "11 / 11", "State": "[0,0,0]"}
    scrub(page, 0)
    assert on_the_left(page) == [3, 3, 1]


def board(page):
    squares = [0] * 9
    for number, (x, y) in enumerate(places(page, ".puzzle > svg .tile", ".puzzle > svg"), 1):
        squares[3 * round(3 * y) + round(3 * x)] = number
    return squares


def test_the_tiles_slide_until_a_move_is_illegal(recital, page):
    goal = "1 2 3 4 0 5 6 7 8"
    case = f"2\n3\n0 1 3 4 2 5 6 7 8\n{goal}\n3\n{goal}\n{goal}\n"
    result = recital("tiles", case, ["MOVES RD", "moves uul"])
    assert result["reason"] == "illegal_move"
    assert page.text(".caption.bad") == result["tests"][0]["message"]
    assert board(page) == [1, 0, 3, 4, 2, 5, 6, 7, 8]
    assert counters(page) == {"Board": "2 / 2", "Move": "1 / 3"}
    scrub(page, 0)
    assert board(page) == [0, 1, 3, 4, 2, 5, 6, 7, 8]
    scrub(page, 2)
    assert board(page) == [1, 2, 3, 4, 0, 5, 6, 7, 8]
    assert (page.text(".line.now"), page.text(".line mark")) == ("> MOVES RD", "D")
    page.resize(browser.PHONE)
    assert page.overflow() == 0


def test_a_problem_without_a_scene_shows_its_dialogue(report, page):
    result = report(EXAMPLES / "tileboard/wrong_answer/fixed_seed", "--group", "random")
    failed = next(test for test in result["tests"] if test["name"] == result["failed_test"])
    assert not page.all("judge-player") and len(failed["dialogue"]) > 100
    page.until(lambda: page.texts(".line")[-2:] == spaced(failed["dialogue"][-2:]), "the last lines")
    page.js("document.querySelector('.dialogue').scrollTop = 0")
    page.until(lambda: page.texts(".line")[:4] == spaced(failed["dialogue"][:4]), "the first lines")


def test_a_batch_problem_shows_the_difference(report, page, tmp_path):
    write_tree(tmp_path, {
        "count/problem.yaml": "problem_format_version: 2025-09\nname: Count\nlimits: {time_limit: 2}\n",
        "count/statement/problem.en.md": "Count to three.\n",
        "count/data/secret/1.in": "3\n",
        "count/data/secret/1.ans": "start\none two three\n",
        "count.py": "print('start\\none <b> three')\n"})
    report("count.py", "--problem", tmp_path / "count")
    assert page.text(".difference h3") == "First difference, on line 2"
    assert page.texts(".difference mark") == ["two", "<b>"]


def test_what_a_student_wrote_stays_text(report, page, tmp_path):
    name = "<img src=x onerror=ran=1>.py"
    source = f"import sys\nsys.stderr.write({MARKUP!r} + '\\x1b\\u202e')\nprint({MARKUP!r})\n"
    write_tree(tmp_path, {name: source})
    report(name, "--problem", "mouse", "--group", "sample")
    assert page.text(".line.now") == f"> {MARKUP}"
    assert page.text(".test details pre") == MARKUP + r"\x1b\u202e"
    assert "</script><!--" in page.text(".summary .message")
    assert name in page.driver.title
    assert not page.all("img") and page.js("return window.ran") is None


def test_a_compile_error_shows_the_compilers_words(report, page, tmp_path):
    write_tree(tmp_path, {"broken.c": f"#error {MARKUP}\n"})
    report("broken.c", "--problem", "mouse")
    assert page.text(".summary h2") == "Compile error"
    assert MARKUP in page.text(".remarks pre")
    assert not page.all("img")


FAILING_CROSSINGS = sorted(path for problem in ("river", "foxhen") for verdict in (
    "wrong_answer", "run_time_error", "time_limit_exceeded") for path in EXAMPLES.glob(f"{problem}/{verdict}/*"))


@pytest.mark.parametrize("example", FAILING_CROSSINGS, ids=lambda path: f"{path.parts[-3]}-{path.name}")
def test_the_last_step_of_a_failed_crossing_states_the_verdicts_cause(report, page, example):
    result = report(example)
    failed = next(test for test in result["tests"] if test["name"] == result["failed_test"])
    assert page.text(".caption.bad").split() == failed["message"].split()
    assert len(page.all(".bank.unsafe")) == (failed["reason"] == "unsafe_state")
    assert page.js("return document.querySelector('.dialogue').scrollLeft") == 0


def test_a_repeated_solution_does_not_end_on_success(recital, page):
    result = recital("river", "1 1 2", ["[[1,1,1],[0,0,0]]"] * 2)
    assert result["reason"] == "duplicate_solution"
    assert page.text(".caption.bad") == result["tests"][0]["message"]


@pytest.mark.parametrize("claim, cell", [("FOUND", (0, 0)), ("NONE", (0, 1))])
def test_a_wrong_claim_is_marked_in_a_numbered_maze(recital, page, claim, cell):
    result = recital("mouse", MAZE, ["SNIFF", claim])
    assert page.text(".caption.bad") == result["tests"][0]["message"]
    assert page.js("""
        const [mark, maze] = ['.blamed', '.maze'].map(s => document.querySelector(s).getBoundingClientRect());
        return [2 * (mark.y + mark.height / 2 - maze.y) / maze.height,
                3 * (mark.x + mark.width / 2 - maze.x) / maze.width].map(Math.floor)""") == list(cell)
    assert (page.text(".numbers.down").split(), page.text(".numbers.across").split()) == (["1", "2"], ["1", "2", "3"])


def test_the_keys_work_after_a_click_on_any_control(recital, page):
    recital("mouse", MAZE, TREK)
    for control in ("[aria-label='Step forward']", ".legend input", "[type=range]", ".chip"):
        page.one(control).click()
        page.press(Keys.HOME, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT)
        assert step(page) == 2, control
    page.choose("[aria-label=Speed]", "2×")
    page.press(Keys.ARROW_RIGHT)
    assert (step(page), page.one("[aria-label=Speed]").get_property("value")) == (3, "2")


def test_play_is_in_view_when_a_report_opens(report, page):
    page.resize((1280, 720))
    report(EXAMPLES / "mouse/wrong_answer/gives_up.py")
    assert page.js("return document.querySelector('[aria-label=Play]').getBoundingClientRect().bottom") < 720


def test_lost_marks_open_on_their_test(judge, report, page, tmp_path):
    judge("new", "guess", "--interactive")
    halving = (tmp_path / "guess/submissions/accepted/halving.py").read_text()
    write_tree(tmp_path, {"slow.py": "n = int(input())\nfor _ in range(20): input('1\\n') == 'CORRECT' and exit()\n"
                                     + halving.replace("int(input())", "n")})
    result = report("slow.py", "--problem=./guess")
    assert page.text(".test h2") == result["weakest_test"] and "/hard/" in result["weakest_test"]
    assert "50%" in page.text(".test .marks") and "half" in page.text(".test .hint")


def test_frames_keep_in_step_with_the_dialogue(judge, report, page, tmp_path):
    judge("new", "guess", "--interactive")
    write_tree(tmp_path, {"case.in": "4 3", "three.py": r"[input(line) for line in ('', '1\n', '\n4\n', '3\n')]"})
    report("three.py", "--problem=./guess", "--input=case.in")
    for number, cells, lines in [(0, "????", ["< 4"]), (1, ".???", ["> 1", "< HIGHER"]),
                                 (2, ".??.", ["> 4", "< LOWER"])]:
        scrub(page, number)
        assert ("".join(page.texts(".grid span")), page.texts(".line.now")) == (cells, lines)
    assert len(page.all(".grid [data-color=yellow]")) == 2
    assert (page.text(".caption"), counters(page)) == ("The guess 4 got LOWER.", {"guesses": "2", "numbers left": "2"})


def test_what_an_oracle_wrote_stays_text(report, page, tmp_path):
    picture = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="top.ran=1"/>'
    frame = {"heard": 0, "grid": [["<b>x", "__proto__"]], "caption": MARKUP, "counters": {MARKUP: MARKUP}}
    writing_pack(tmp_path / "pack", test="sample/1", files={
        "hint.txt": MARKUP, "frames.jsonl": json.dumps(frame), "teamimage.svg": picture, "judgeimage.svg": picture})
    write_tree(tmp_path, {"one.py": "print(1)\n"})
    report("one.py", "--problem=./pack")
    scrub(page, 0)
    assert (page.texts(".grid span"), page.text(".caption")) == (["<b>x", "__proto__"], MARKUP)
    assert MARKUP in page.text(".test .hint") and len(counters(page)) == 1
    page.until(lambda: [image.get_property("naturalWidth") for image in page.all("img")] == [9, 9], "two pictures")
    assert page.js("return window.ran") is None


def test_staff_go_from_the_class_to_a_failed_secret_test(judge, page, tmp_path):
    grade = Grader(judge)
    grade.write({"class/ada/a.py": RIGHT, "class/bo/a.py": PARTLY, "class/cy/a.py": WRONG})
    grade("class")
    page.open((tmp_path / "out/index.html").as_uri())
    assert page.texts(".failures code") == ["secret/large/1", "secret/small/1", "WA wrong_output"]
    assert page.texts(".failures .number") == ["2", "1", "2"]
    assert page.texts(".shortfalls a") == ["secret/large/1", "secret/large/1", "secret/small/1"]
    page.click("secret/small/1")
    page.see("secret/small/1", ".test h2")
    assert page.texts(".difference mark") == ["4", "0"]

    grade.write({"class/cy/a.py": RIGHT})
    grade("class")
    assert [path.name for path in (tmp_path / "out/staff").iterdir()] == ["bo.html"]
