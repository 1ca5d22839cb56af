"""A term in the browser: the course's form, a student's grade, the editor, statements and hand grading."""
import pytest
from selenium.webdriver.common.keys import Keys

import browser
import pages
from harness import ROOT, write_tree
from pages import go, sign_in, tab_to
from serving import PACK, RIGHT, from_now

chromium, page = browser.chromium, browser.page
daemon, downloaded = pages.daemon, pages.downloaded


def fill_in(page, within, values):
    for name, text in values.items():
        page.one(f"{within} [name='{name}']").send_keys(text)


@pytest.mark.parametrize("size", [browser.DESKTOP, browser.PHONE], ids=["desktop", "phone"])
def test_a_course_from_its_form_to_a_students_grade_by_keyboard(daemon, page, tmp_path, size):
    student, grader = daemon.user("student01"), daemon.user("assistant01", "assistant")
    page.resize(size)
    sign_in(page, daemon.instructor, "course")
    page.js("document.querySelector('[name=time_zone]').value = 'UTC'")
    tab_to(page, "Add an assignment")
    page.press(Keys.ENTER, "Homework", Keys.TAB, "sum")
    fill_in(page, ".assignment-form", {"points": "20", "due": from_now(-1), "max_attempts": "3",
                                       "required_files": "oath.*", "late.percent_per_day": "10",
                                       "written.rubric": "Style: 4\nReport: 6"})
    tab_to(page, "Save the course")
    page.press(Keys.ENTER)
    page.see("Saved.")
    page.see("course-admin", "main > .card:last-child")

    sign_in(page, student)
    assert all(words in page.text(".assignment") for words in ["3 of 3 left", "loses 10%", "oath.*", "Not submitted"])
    assert page.text(".assignment time").endswith(page.js(
        "return new Date().toLocaleTimeString(undefined, {timeZoneName: 'short'}).split(' ').at(-1)"))
    tab_to(page, "Homework")
    page.press(Keys.ENTER)
    page.see("Also required: oath.*")
    page.one(".CodeMirror-line")
    tab_to(page, "Your code")
    page.driver.switch_to.active_element.send_keys(Keys.CONTROL, "a")
    page.press(RIGHT.strip(), Keys.ESCAPE)
    tab_to(page, "Run on my input")
    page.press(Keys.ENTER)
    page.see("Not checked", ".summary h2")
    assert page.texts(".test pre") == ["3"]
    page.driver.refresh()
    page.see(RIGHT.strip(), ".CodeMirror")
    page.click("Submit this code")
    page.see("Grade 0 / 30", ".assignment")
    assert "No upload has oath.*" in page.text("[role=alert]")
    go(page, "problems")
    assert "Grade 0 / 30" in page.text() and "Solved" not in page.text() and page.overflow() == 0
    student.judged("%PDF", filename="oath.pdf")

    sign_in(page, grader, "grading")
    assert "Release" not in page.texts("button") and "People" not in page.texts("#menu a")
    tab_to(page, "Grade the next")
    page.press(Keys.ENTER)
    page.see("Grading student01", "h1")
    tab_to(page, "Style, of 4")
    page.press("3", Keys.TAB, "5")
    tab_to(page, "Line")
    page.press("1", Keys.ENTER)
    page.one(".comment textarea")
    page.press("<b>Name the numbers.</b>")
    assert min(box.size["width"] for box in page.all("aside :is(input, textarea)")) > 100
    page.driver.refresh()
    page.click("Save and go on")
    page.see("Nothing is left to grade.")

    sign_in(page, daemon.instructor, "grading")
    page.click("Release")
    page.see("Released")
    go(page, "grades/student01")
    assert "Grade 26 / 30" in page.text()
    page.one(".adjust summary").click()
    fill_in(page, ".adjust", {"until": "1" + Keys.ENTER})
    page.see("the deadline is extended")

    sign_in(page, student)
    assert "Grade 28 / 30" in page.text() and "with your extension" in page.text()
    page.click("The rubric and the comments")
    page.see("<b>Name the numbers.</b>", ".comment")


def test_the_form_keeps_what_it_does_not_show_and_a_gradebook_comes_back_filled(daemon, page, tmp_path, downloaded):
    daemon.user("s1").judged(RIGHT)
    homework = {"name": "Maze", "problem": "sum", "due": "2100-01-01", "extensions": {"s1": 2},
                "written": {"points": 5, "scores": "written.csv"}}
    write_tree(tmp_path, {"course.json": f'{{"time_zone": "UTC", "assignments": [{homework}]}}'.replace("'", '"'),
                          "written.csv": "ID,Points\ns1,4\n",
                          "export.csv": "Username,Maze 1 [Total Pts: 15 Score] |1\ns1,\n"})
    daemon.admin("course", "course.json")
    sign_in(page, daemon.instructor, "course")
    page.one(".assignment-form summary").click()
    fill_in(page, ".assignment-form", {"points": "10" + Keys.ENTER})
    page.see("Saved.")
    assert daemon.instructor("GET", "course")["settings"]["assignments"] == [{**homework, "points": 10}]
    daemon.instructor("PUT", "users/s1/override?assignment=Maze", {"grade": 14, "note": "As it is."})
    fill_in(page, ".assignment-form", {"name": " 1"})
    page.click("Add an assignment")
    page.press("Maze", Keys.TAB, "sum", Keys.TAB, Keys.ENTER)
    page.see("Maze 1", ".in-force")
    assert [one["grade"] for one in daemon.instructor("GET", "users/s1/grades")["assignments"]] == [14, 100]
    go(page, "grades")
    page.choose("[name=only]", "Maze 1")
    page.one("[name=gradebook]").send_keys(str(tmp_path / "export.csv"))
    page.click("Fill in")
    assert downloaded("filled-export.csv").endswith("s1,14.00\n")


def test_statements_have_maths_and_samples_and_a_practice_run_its_replay(daemon, page):
    common = {name: text for name, text in PACK.items() if not name.startswith("statement/")}
    statements = {"md": "Add $a_1 \\le 10^5$.[^a]\n\n{{nextsample}}\n\nThe end.\n\n[^a]: A note.\n",
                  "tex": "Add $a_1 \\le 10^5$.\\footnote{A note.}\n\\nextsample\nThe end.\n"}
    student = daemon.user("student01")
    for kind, text in statements.items():
        daemon.load({**common, "statement/problem.da.md": "Dansk", f"statement/problem.en.{kind}": text,
                     "data/sample/2.interaction": "<ping\n>pong\n"})
        sign_in(page, student, "problems/sum")
        shown = page.text(".statement")
        places = [shown.index(words) for words in ("≤", "1 2", "The end.", "ping", "A note.")]
        assert places == sorted(places)
        assert page.texts(".interaction .written") == ["pong"]
        page.until(lambda: page.js("return [...document.fonts].some(font => font.status === 'loaded')"), "KaTeX's font")

    go(page, "problems/mouse")
    page.one(".drop input").send_keys(str(ROOT / "submissions/mouse/wrong_answer/gives_up.py"))
    page.choose("[name=source]", "The files chosen under Submit")
    page.click("Run on the samples")
    page.one(".test .maze")
    assert student("GET", "submissions")["items"] == []
