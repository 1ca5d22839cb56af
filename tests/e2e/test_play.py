"""`judge play`, by typed lines and by keys on a terminal."""
import os
import pty
import select
import signal
import subprocess
import termios

import pytest

from harness import JUDGE

UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")


class Terminal:
    """`judge play` on a pseudo-terminal."""

    def __init__(self, judge, *args):
        self.master, self.slave = pty.openpty()
        self.settings = termios.tcgetattr(self.slave)
        self.process = subprocess.Popen([JUDGE, "play", *args], cwd=judge.cwd,
                                        env={**judge.env, "TERM": "xterm"},
                                        stdin=self.slave, stdout=self.slave, stderr=self.slave)

    def press(self, keys, until):
        os.write(self.master, keys.encode())
        shown = ""
        while until not in shown:
            assert select.select([self.master], [], [], 60)[0], f"no {until!r} in {shown!r}"
            shown += os.read(self.master, 4096).decode()

    def status(self):
        status = self.process.wait(60)
        assert termios.tcgetattr(self.slave) == self.settings
        return status


@pytest.fixture
def terminal(judge, tmp_path):
    opened = []

    def start(puzzle, test, *options, ready="q quits"):
        (tmp_path / "test.txt").write_text(test)
        opened.append(Terminal(judge, puzzle, "--input", "test.txt", *options))
        opened[-1].press("", until=ready)
        return opened[-1]

    yield start
    for game in opened:
        game.process.kill()
        game.process.wait()
        os.close(game.master)
        os.close(game.slave)


def test_the_mouse_maps_only_what_it_has_felt(terminal):
    game = terminal("mouse", "S.\n#C\n")
    game.press(LEFT + " " + RIGHT, until="| .  (?)\r\n")
    game.press(DOWN + " ", until="(C)")
    game.press("f", until="AC: Found the cheese at row 2, column 2, in 3 moves.")
    assert game.status() == 0


def test_a_river_crossing_by_keys(terminal):
    game = terminal("river", "1 1 2\n")
    game.press("f ufh \r", until="> [[1,1,1],[0,0,0]]")
    game.press("e", until="AC: ")
    assert game.status() == 0


def test_tiles_by_keys(terminal):
    game = terminal("tiles", "2\n2\n0 1 3 2\n1 2 3 0\n2\n2 1 3 0\n1 2 3 0\n")
    game.press(UP + DOWN + "u" + RIGHT + DOWN + "\r", until="> MOVES RD")
    game.press("x", until="AC: ")
    assert game.status() == 0


def test_the_oracle_rules_against_a_person_too(terminal):
    game = terminal("river", "3 3 2\n")
    game.press("h \r", until="WA (unsafe_state)")
    assert game.status() == 1


def test_an_interrupt_restores_the_terminal(terminal):
    game = terminal("mouse", "S.\n")
    game.process.send_signal(signal.SIGINT)
    assert game.status() == 130


def test_typing_on_a_terminal(terminal):
    game = terminal("mouse", "S\n", "--typed", ready="1 1")
    game.press("sniff\nnone\n", until="AC: ")
    assert game.status() == 0


def test_piped_lines_play_the_first_sample(judge):
    lines = "MOVE S\r\n\n" + "".join(f"move {way}\n" for way in "WWWNNNESEE") + "SNIFF"
    shown = judge("play", "mouse", input=lines, status=1).stdout
    assert shown.startswith("4 5\nWALL\nOK\nOK\nOK\n")
    assert "WA (early_exit)" in shown


@pytest.mark.parametrize("puzzle", ["mouse", "river", "tiles"])
def test_a_seed_deals_another_test(judge, puzzle):
    sample = judge("play", puzzle, input="?", status=1).stdout
    seeded = judge("play", puzzle, "--seed", 9, input="?", status=1).stdout
    assert sample != seeded and "WA (protocol)" in seeded


def test_a_malformed_test_is_placed(judge, tmp_path):
    (tmp_path / "maze.txt").write_text("S.\n.?\n")
    assert "maze.txt:2:2: " in judge("play", "mouse", "--input", "maze.txt", input="", status=2).stderr
