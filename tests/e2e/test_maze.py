"""`judge maze`, judging on mazes of any form, and the mouse pack's starters."""
import pytest

from harness import ROOT, write_tree

RING = "S..\n.C.\n...\n"
STARTERS = ROOT / "problems/mouse/attachments/templates"


def test_a_seed_fixes_the_maze(judge):
    first, again, other = (judge("maze", "generate", "--seed", seed, status=0).stdout for seed in (5, 5, 6))
    assert first == again != other


def test_a_generated_maze_is_read_back_unchanged(judge, tmp_path):
    judge("maze", "generate", "--kind", "loops", "--size", "3x5", "--cheese", "adaptive", "--bounds", "9x9",
          "--out", "maze.txt", status=0)
    text = (tmp_path / "maze.txt").read_text()
    assert text.startswith("cheese: adaptive\nbounds: 9 9\n+---+---+---+---+---+\n")
    assert judge("maze", "show", "maze.txt", status=0).stdout == text


@pytest.mark.parametrize("options, cause", [
    (["--size", "0x4"], "ROWSxCOLS"),
    (["--size", "5000x4"], "from 1 to 4096"),
    (["--size", "4x4", "--bounds", "3x9"], "smaller"),
    (["--size", "1x1", "--cheese", "walled-off"], "two cells"),
    (["--kind", "spiral"], "corridor"),
])
def test_an_impossible_maze_is_refused(judge, options, cause):
    assert cause in judge("maze", "generate", *options, status=2).stderr


def test_a_maze_saved_by_notepad(judge, tmp_path):
    (tmp_path / "maze.txt").write_bytes(("Week 3\n\n" + RING).replace("\n", "\r\n").encode("utf-16"))
    assert judge("maze", "show", "maze.txt", status=0).stdout == (
        "+---+---+---+\n| S         |\n+   +   +   +\n|     G     |\n+   +   +   +\n|           |\n"
        "+---+---+---+\n")


def test_check_reports_on_the_sound_mazes_and_places_the_fault_in_the_others(judge, tmp_path):
    write_tree(tmp_path, {"bad.txt": "####\n#S?#\n", "ring.txt": RING})
    done = judge("maze", "check", "bad.txt", "ring.txt", status=2)
    assert "bad.txt:2:3: expected" in done.stderr
    lines = [" ".join(line.split()) for line in done.stdout.splitlines()]
    assert {"reachable 9 of 9 cells", "loops 4"} <= set(lines)
    assert any(line.startswith("wall follower defeated") for line in lines)
    assert any(line.startswith("least-visited cell passes") for line in lines)


def test_judging_on_mazes_of_every_form(judge, tmp_path):
    write_tree(tmp_path, {"ring.txt": RING, "posts.txt": "o---o---o\r\n|     G |\r\no---o---o\r\n",
                          "game.map": "type octile\nheight 1\nwidth 3\nmap\n@SG\n"})
    result = judge.result(ROOT / "submissions/mouse/wrong_answer/wall_follower.c",
                          "--input", "ring.txt", "--input", "posts.txt", "--input", "game.map")
    assert [test["verdict"] for test in result["tests"]] == ["WA", "AC", "AC"]


@pytest.mark.parametrize("starter", sorted(STARTERS.iterdir()), ids=lambda folder: folder.name)
def test_each_starter_speaks_the_protocol(judge, starter):
    result = judge.result(starter, "--problem", "mouse", "--test", "sample/01", "--test", "edges/01")
    assert [(test["verdict"], test["reason"]) for test in result["tests"]] == [("WA", "gave_up"), ("AC", "")]


def test_csharp_with_no_way_in_is_told_both(judge, tmp_path):
    (tmp_path / "Finder.cs").write_text("public class Finder {}")
    result = judge.result("Finder.cs", "--problem", "mouse", "--test", "sample/01")
    assert "needs a Main, or a public class CheeseFinder" in result["tests"][0]["stderr"]


def test_out_replaces_a_generated_maze_and_nothing_else(judge, tmp_path):
    for seed in (1, 2):
        judge("maze", "generate", "--seed", seed, "--out", "maze.txt", status=0)
    assert (tmp_path / "maze.txt").read_text() == judge("maze", "generate", "--seed", 2, status=0).stdout
    for name, text in {"mouse.py": "print('FOUND')\n", "drawn.txt": "#####\n#S C#\n#####\n"}.items():
        (tmp_path / name).write_text(text)
        assert "not a generated maze" in judge("maze", "generate", "--out", name, status=2).stderr
        assert (tmp_path / name).read_text() == text
