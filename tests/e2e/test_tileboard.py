"""Variations of a right `tileboard` solution: honest ones lose nothing, and a fault only what it touches."""
import pytest

from harness import ROOT, write_tree

EXAMPLE = ROOT / "submissions/tileboard/accepted/shuffle"
CLASS = (EXAMPLE / "boardtypes.py").read_text()
GAME = (EXAMPLE / "driver.py").read_text()
STATE = "return tuple(tile for row in self.board for tile in row)"


def changed(old, new):
    assert old in CLASS
    return {"boardtypes.py": CLASS.replace(old, new)}


def judged(judge, files, *args):
    files = {"boardtypes.py": CLASS, "driver.py": GAME, **files}
    files = {name: text for name, text in files.items() if text}
    return judge.result(write_tree(judge.cwd / "work", files), *args)


VARIATIONS = {
    "own_copy_of_board_beside_it": ({
        **changed("basicsearch_lib.board", "board"),
        "board.py": (ROOT / "problems/tileboard/include/python3/basicsearch_lib/board.py").read_text(),
        "random.py": "raise SystemExit", "draft.py": "def broken(:"}, []),
    "class_inside_the_library": ({
        "boardtypes.py": None,
        "basicsearch_lib/boardtypes.py": CLASS.replace("basicsearch_lib.board", ".board"),
        "driver.py": GAME.replace("boardtypes", "basicsearch_lib.boardtypes")}, []),
    "prints_megabytes": (changed("random.shuffle(tiles)", "random.shuffle(tiles); print('x' * 500_000)"), []),
    "game_clears_the_screen_and_catches_everything": ({"driver.py": """
        import os
        from boardtypes import TileBoard
        os.system("clear")
        while True:
            try:
                input(f"{TileBoard(8)}\\nYour move \u2192 ")
            except BaseException:
                pass
        """}, []),
    "exits_when_imported": ({"boardtypes.py": CLASS + "print(TileBoard(8))\nexit()\n"}, ["structure"]),
    "game_has_a_syntax_error": ({"driver.py": "print 'hello'"}, ["structure"]),
    "state_by_columns": (changed(STATE, "return sum(zip(*self.board), ())"), ["state"]),
    "state_as_a_list": (changed(STATE, "return sum(self.board, [])"), ["state"]),
    "state_recurses": (changed(STATE, "return self.state_tuple()"), ["state"]),
    "state_goes_stale": (
        changed(STATE, "return vars(self).setdefault('seen', tuple(sum(self.board, [])))"), ["move"]),
    "moves_in_place": (changed("        moved = copy.deepcopy(self)", "        moved = self"), ["move"]),
    "compares_one_row": (
        changed("self.board == other.board", "self.board[0] == other.board[0]"), ["equality"]),
    "solved_ignores_the_blank": (
        changed("sum(self.board, []) == goal",
                "[*filter(None, sum(self.board, []))] == [*filter(None, goal)]"),
        ["solved"]),
    "never_checks_solvability": (changed("if total % 2 == 0:", "if True:"), ["random"]),
}


@pytest.mark.parametrize("name", VARIATIONS)
def test_groups_lost(judge, name):
    files, lost = VARIATIONS[name]
    result = judged(judge, files)
    failed = [group["name"] for group in result["groups"] if group["verdict"] != "AC"]
    assert (failed, result["score"] == 100) == (lost, not lost), result["message"]


def test_an_endless_state_tuple_does_not_cost_another_group(judge):
    assert judged(judge, changed(STATE, "while True: pass"), "--group", "actions")["verdict"] == "AC"


def test_a_syntax_error_in_the_class_names_its_line(judge):
    result = judged(judge, changed("def blank(self):", "def blank(self)"))
    assert result["verdict"] == "CE"
    assert '"boardtypes.py", line 22' in result["message"]


@pytest.mark.parametrize("shuffle", [
    "random.seed(); random.shuffle(tiles)", "random.SystemRandom().shuffle(tiles)",
    "random.Random(__import__('time').time()).shuffle(tiles)"])
def test_the_same_boards_are_drawn_in_every_run(judge, shuffle):
    files = changed("random.shuffle(tiles)", shuffle + "; return tiles")
    first, second = (judged(judge, files, "--group", "random", "--no-cache") for _ in range(2))
    assert first["reason"] == "unsolvable_board"
    assert first["message"] == second["message"]
