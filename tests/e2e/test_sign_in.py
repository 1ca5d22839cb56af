"""Signing in: through a real OpenID Connect provider, by a link, and in two tabs."""
import subprocess

import pytest
from selenium.webdriver.common.keys import Keys

import browser
import pages
from harness import ROOT
from pages import go, sign_in
from serving import Caller, Service

chromium, page, daemon = browser.chromium, browser.page, pages.daemon
ROSTER = "Username,Name,Email\ns1,One A,one@example.edu\ns2,Two B,two@example.edu\n"


@pytest.fixture
def with_provider(serve, services, judge, page):
    """Starts a provider, and a daemon with these options that signs in through it."""
    def start(*options, secret=""):
        script = ROOT / "tests/e2e/programs/provider.js"
        services.append(provider := Service(lambda: ["node", script], judge.cwd / "provider.log"))
        issuer = provider.launch(r"issuer (\S+)\n", stdin=subprocess.PIPE)[1]
        judge.env["JUDGE_OIDC_SECRET"] = secret
        started = serve("--oidc-issuer", issuer, *options)
        provider.process.stdin.write(f"{started.url}/\n".encode())
        provider.process.stdin.close()
        page.until(lambda: "ready" in provider.output.read_text(), "the provider")
        started.instructor("POST", "roster", ROSTER)
        return started
    yield start
    page.open("about:blank")


def through_provider(page, daemon, login, route=""):
    page.driver.execute_cdp_cmd("Network.clearBrowserCookies", {})
    page.open(f"{daemon.url}/{route}")
    page.click("Sign in with your school account")
    page.one("[name=login]").send_keys(login, Keys.TAB, "any", Keys.ENTER)
    page.click("Continue")
    page.one("main h1")


def test_a_student_on_the_roster_gets_in_and_makes_a_token(with_provider, page):
    daemon = with_provider("--oidc-client-id=judge", secret="a secret: with & and +")
    daemon.instructor("DELETE", "users/s2/tokens")
    for login, complaint in [("one@example.com", "nobody in this course"), ("two@example.edu", "revoked"),
                             ("unverified-one@example.edu", "not verified"), ("s1", "not an address")]:
        through_provider(page, daemon, login)
        page.see(complaint, "[role=alert]")
    through_provider(page, daemon, "One@Example.edu", "#/problems/sum")
    page.see("Sum", "h1")
    assert page.driver.current_url == f"{daemon.url}/#/problems/sum" and page.text("#account a") == "s1"
    session = Caller(daemon, page.js("return sessionStorage.getItem('judge-token')"))

    go(page, "account")
    page.click("Make a token")
    own = Caller(daemon, page.one(".token").text)
    assert session("GET", "me")["name"] == own("GET", "me")["name"] == "s1"
    page.click("Sign out")
    page.see("Sign in", "h1")
    assert (session.send("GET", "me").status, own.send("GET", "me").status) == (401, 200)


def test_a_code_is_of_use_only_to_the_tab_that_asked_for_it(with_provider, page):
    daemon = with_provider("--oidc-client-id=public", "--oidc-claim=preferred_username")
    started = daemon.anyone("POST", "sign-in")
    page.open(started["url"])
    page.one("[name=login]").send_keys("s2@anywhere.example", Keys.TAB, "any", Keys.ENTER)
    page.click("Continue")
    page.see("not started in this tab")
    assert "code=" not in page.driver.current_url
    code = page.js("return new URL(performance.getEntriesByType('navigation')[0].name).searchParams.get('code')")
    finish = [{"code": code, "verifier": verifier} for verifier in ("0" * 64, started["verifier"], started["verifier"])]
    answers = [daemon.anyone.send("POST", "session", body) for body in finish]
    assert [answer.status for answer in answers] == [401, 201, 401] and answers[1].json["name"] == "s2"


def test_settings_that_cannot_work_are_refused_at_the_start(judge):
    for options, complaint in [(["--oidc-issuer=https://login.example.edu"], "go together"),
                               (["--oidc-issuer=http://login.example.edu", "--oidc-client-id=a"], "https")]:
        assert complaint in judge("serve", "--data=data", *options, status=2).stderr


def test_a_link_leaves_the_address_bar_and_changes_no_other_tab(daemon, page):
    first, second = daemon.user("student01"), daemon.user("student02")
    sign_in(page, first)
    own_tab = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    for link in ("#token=", "?token="):
        page.open(f"{daemon.url}/{link}{second.token}")
        page.see("student02", "#account")
        assert "token" not in page.driver.current_url
    page.click("Sign out")
    page.see("Sign in", "h1")
    page.driver.refresh()
    page.see("Sign in", "h1")
    page.driver.close()
    page.driver.switch_to.window(own_tab)
    go(page, "submissions")
    assert page.text("#account a") == "student01"
    assert page.js("return localStorage.getItem('judge-token')") == first.token
