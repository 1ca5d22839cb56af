"""What the tests of the daemon's pages share. Import `daemon` and `downloaded` to use them."""
import pytest
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.expected_conditions import alert_is_present


@pytest.fixture
def daemon(serve, page):
    yield serve()
    page.open("about:blank")


@pytest.fixture
def downloaded(page, tmp_path):
    """Waits for the browser to save a file of that name, and gives its text."""
    folder = tmp_path / "downloads"
    page.driver.execute_cdp_cmd("Browser.setDownloadBehavior",
                                {"behavior": "allow", "downloadPath": str(folder)})

    def read(name):
        page.until(lambda: (folder / name).exists() and (folder / name).stat().st_size, name)
        return (folder / name).read_text("utf-8-sig")
    return read


def sign_in(page, user, route="problems"):
    page.open(f"{user.daemon.url}/#token={user.token}")
    page.see("Sign out", "#account")
    page.one("main h1")
    go(page, route)


def go(page, route):
    """Follows a link, and waits for its page."""
    page.js("""document.querySelector('main h1').remove();
        const link = document.body.appendChild(document.createElement('a'));
        link.href = `#/${arguments[0]}`; link.click(); link.remove()""", route)
    page.one("main h1")


def drop(page, *paths):
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    page.one(".drop")
    for kind in ("dragEnter", "dragOver", "drop"):
        page.driver.execute_cdp_cmd("Input.dispatchDragEvent", {"type": kind, "x": 99, "y": 99, "data": data})
    page.see("file", ".chosen")


def confirm(page):
    """Answers yes to the page's question, which it returns."""
    alert = page.until(lambda: alert_is_present()(page.driver), "a question")
    question = alert.text
    alert.accept()
    return question


def tab_to(page, name):
    for _ in range(80):
        page.press(Keys.TAB)
        if page.driver.switch_to.active_element.accessible_name == name:
            return
    pytest.fail(f"Tab never reached {name!r}")
