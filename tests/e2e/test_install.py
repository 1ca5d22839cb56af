"""The judge as it is installed, used by an ordinary user who cannot see the checkout."""
import contextlib
import json
import os
import re
import shutil
import subprocess
import tempfile
import urllib.request
from pathlib import Path

import pytest

from harness import BUILD, ROOT

USER = {"user": 54321, "group": 54321, "extra_groups": []} if os.geteuid() == 0 else {}


@contextlib.contextmanager
def empty_site():
    with tempfile.TemporaryDirectory(prefix="judge-install-") as name:
        folder = Path(name)
        folder.chmod(0o755)
        (folder / "home").mkdir()
        (folder / "home").chmod(0o777)
        yield folder


@pytest.fixture(scope="module")
def site():
    with empty_site() as folder:
        subprocess.run(["cpack", "-B", folder / "package"], cwd=BUILD, check=True, stdout=subprocess.DEVNULL)
        subprocess.run(["dpkg-deb", "-x", *folder.glob("package/*.deb"), folder / "root"], check=True)
        yield folder


def as_user(site, *command):
    """The checkout and the build are covered, in a mount namespace of the test's own."""
    cover = f'mount -t tmpfs none "{BUILD}" && mount -t tmpfs none "{ROOT}" && exec "$@"'
    become = ["setpriv", "--reuid=54321", "--regid=54321", "--clear-groups"] if USER else []
    return {"args": ["unshare", "-m" if USER else "-Urm", "sh", "-c", cover, "sh", *become, *command],
            "cwd": site / "home", "env": {"HOME": str(site / "home"), "PATH": f"{site}/root/usr/bin:/usr/bin:/bin"},
            "text": True, "stdout": subprocess.PIPE}


def output(site, *command, status=0):
    done = subprocess.run(**as_user(site, *command))
    assert done.returncode == status, done.stdout
    return done.stdout


def test_the_package_names_its_dependencies_and_no_link_leads_out_of_it(site):
    depends = subprocess.check_output(["dpkg-deb", "-f", *site.glob("package/*.deb"), "Depends"], text=True)
    for package in ("libarchive13", "libsodium23", "libsqlite3-0", "libcurl4", "libnats", "g++", "python3"):
        assert package in depends
    paths = list((site / "root").rglob("*"))
    assert site / "root/usr/bin/judge" in paths
    for path in paths:
        assert path.resolve(strict=True).is_relative_to(site / "root")


def test_init_run_and_grade(site):
    output(site, "judge", "init", "mouse", "--language", "python", "class/student01")
    assert json.loads(output(site, "judge", "run", "class/student01", "--json", status=1))["verdict"] == "WA"
    output(site, "cp", site / "root/usr/share/judge/submissions/mouse/accepted/recursive.c", "class/student02.c")
    output(site, "judge", "grade", "class", "--problem", "mouse", "--out", "grades")
    graded = json.loads((site / "home/grades/results.json").read_text())["submissions"]
    assert [(row["student"], row["result"]["verdict"]) for row in graded] == [("student01", "WA"), ("student02", "AC")]


def test_serve(site):
    with subprocess.Popen(**as_user(site, "judge", "serve", "--data", "data", "--listen", "127.0.0.1:0")) as server:
        try:
            line = next(line for line in server.stdout if "http://127.0.0.1:" in line)
            address = next(word for word in line.split() if word.startswith("http://")).rstrip("/.,")
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert direct.open(address + "/healthz").status == 200
            assert b"<script" in direct.open(address + "/").read()
        finally:
            server.terminate()


def test_an_installation_from_a_clone_outlives_it():
    """It is built with the flags of the main build, so that ccache has every file."""
    with empty_site() as folder:
        clone = folder / "clone"
        subprocess.run(["git", "clone", "-q", ROOT.as_uri(), clone], check=True)
        for step in (["--preset", "default", "-DJUDGE_TESTS=OFF"], ["--build", "build", "-j", "2"],
                     ["--install", "build", "--prefix", folder / "root/usr"]):
            subprocess.run(["cmake", *step], cwd=clone, check=True)
        shutil.rmtree(clone)
        test_init_run_and_grade(folder)
        test_serve(folder)


def test_the_man_page_and_completions_know_both_programs(site):
    manual = output(site, "man", "--warnings", "-l", site / "root/usr/share/man/man1/judge.1.gz")
    assert all(word in manual for word in ("judge run", "transcript", "judge serve", "judge user add"))

    def completed(line):
        return output(site, "bash", "-c", f"""source {site}/root/usr/share/bash-completion/completions/judge
            COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _judge_words; echo "${{COMPREPLY[@]}}" """).split()
    assert completed("judge se") == ["serve"]
    assert completed("judge run a.py --tr") == ["--transcript"]
    assert completed("judge run --sandbox l") == ["landlock"]
    assert completed("judge run --problem ri") == ["river"]
    assert completed("judge user ad") == ["add"]


def test_every_link_of_the_manual_leads_somewhere(site):
    manual = site / "root/usr/share/doc/judge"
    links = [page.parent / target for page in [*manual.glob("*.md"), *manual.glob("docs/*.md")]
             for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())]
    assert len(links) > 40 and [link for link in links if not link.exists()] == []
