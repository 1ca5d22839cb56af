"""One slip in a `tileboard` class costs its own groups, however the class keeps its tiles."""
import shutil

import pytest

from harness import ROOT, write_tree

# Each {name} is a piece that a style or a slip may replace.
CLASS = """
import copy
import math
import random

from basicsearch_lib.board import Board

STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def inversions(tiles):
    order = [tile for tile in tiles if tile]
    return sum(a > b for i, a in enumerate(order) for b in order[i + 1:])


def shuffled(n, side):
    while True:
        tiles = {shuffle}
        if (inversions(tiles) + (side + 1) * (tiles.index(None) // side)) % 2 == 0:
            return tiles


class TileBoard(Board):
    def __init__(self, n, {keyword}=None):
        side = {side}
        super().__init__(side, side)
        {prologue}
        self.hold({chosen})

    def hold(self, tiles):
        side = self.rows
        for cell, tile in enumerate(tiles):
            {place}
        {record}

    def tiles(self):
        return {tiles}

    def blank(self):
        return {blank}

    def state_tuple(self):
        return {state}

    def __eq__(self, other):
        return {equal}

    def get_actions(self):
        row, col = self.blank()
        return [{action} for r, c in {steps} if {inside}]

    def move(self, offset):
        {validate}
        row, col = self.blank()
        r, c = {offset}
        tiles = self.tiles()
        here, there = row * self.cols + col, (row + r) * self.cols + col + c
        tiles[here], tiles[there] = tiles[there], tiles[here]
        {moved}
        return moved

    def solved(self):
        goal = list(range(1, self.rows * self.cols))
        goal.insert({goal_blank}, None)
        return {solved}
"""

RIGHT = {
    "shuffle": "random.sample([None, *range(1, n + 1)], n + 1)",
    "keyword": "force_state",
    "side": "math.isqrt(n + 1)",
    "prologue": "",
    "chosen": "force_state or shuffled(n, side)",
    "place": "self.place(cell // side, cell % side, tile)",
    "record": "",
    "tiles": "sum(self.board, [])",
    "blank": "divmod(self.tiles().index(None), self.cols)",
    "state": "tuple(self.tiles())",
    "equal": "self.tiles() == other.tiles()",
    "action": "[r, c]",
    "steps": "STEPS",
    "inside": "0 <= row + r < self.rows and 0 <= col + c < self.cols",
    "validate": "",
    "offset": "offset",
    "moved": "moved = copy.deepcopy(self); moved.hold(tiles)",
    "goal_blank": "len(goal) // 2",
    "solved": "self.tiles() == goal",
}

STYLES = {
    "grid": {},
    "records_the_blank": {
        "record": "self.gap = divmod(tiles.index(None), side); self.count = inversions(tiles)", "blank": "self.gap",
        "validate": "assert offset in self.get_actions()"},
    "own_list": {
        "place": "pass", "record": "self.items = list(tiles)", "tiles": "list(self.items)",
        "moved": "moved = TileBoard(len(tiles) - 1, tiles)"},
}

IGNORES_LIST = {"chosen": "shuffled(n, side)"}
SWAPS_BOTH = {"action": "[c, r]", "offset": "offset[::-1]"}
FAILS_FOR_15 = {"prologue": "assert n != 15"}
BROKEN_STATE = {"state": "tuple(self.cells)"}

SLIPS = {
    "none": ({}, ""),
    "ignores_the_list": (IGNORES_LIST, "state"),
    "shuffles_the_list": ({"chosen": "shuffled(n, side)", "prologue": "self.given = force_state"}, "state"),
    "raises_on_a_list": ({"prologue": "force_state and force_state.size"}, "state"),
    "reverses_the_list": ({"chosen": "force_state[::-1] if force_state else shuffled(n, side)"}, "state"),
    "misnames_the_keyword": ({"keyword": "forced", "chosen": "forced or shuffled(n, side)"}, "state"),
    "fails_for_8": ({"prologue": "assert n != 8"}, "random state"),
    "fails_for_15": (FAILS_FOR_15, "random state"),
    "exits_for_24": ({"prologue": "n > 15 and exit()"}, "random state"),
    "always_three_wide": ({"side": "3", "chosen": "(force_state or shuffled(8, 3))[:9]"}, "random state"),
    "cannot_shuffle": ({"shuffle": "random.shuffle([None])"}, "random"),
    "state_raises": (BROKEN_STATE, "state"),
    "state_is_text": ({"state": "str(self.tiles())"}, "state"),
    "swaps_both": (SWAPS_BOTH, "actions"),
    "swaps_actions": ({"action": "[c, r]"}, "actions"),
    "moves_the_tile": ({"action": "[-r, -c]", "offset": "-offset[0], -offset[1]"}, "actions"),
    "names_its_moves": ({"action": "'UDLR'[STEPS.index((r, c))]", "offset": "STEPS['UDLR'.index(offset)]"}, "actions"),
    "never_lists_up": ({"steps": "STEPS[1:]"}, "actions"),
    "lists_moves_off_the_top": ({"inside": "row + r < self.rows and 0 <= col + c < self.cols"}, "actions"),
    "swaps_move": ({"offset": "offset[::-1]"}, "move"),
    "mirrors_move": ({"offset": "offset[0], -offset[1]"}, "move"),
}

WRONG_METHODS = {
    "compares_one_row": ({"equal": "self.tiles()[:self.cols] == other.tiles()[:self.cols]"}, "equality"),
    "compares_identity": ({"equal": "self is other"}, "equality"),
    "forgets_the_right_edge": ({"inside": "0 <= row + r < self.rows and 0 <= col + c"}, "actions"),
    "moves_in_place": ({"moved": "moved = self; moved.hold(tiles)"}, "move"),
    "moves_nothing": ({"moved": "moved = copy.deepcopy(self)"}, "move"),
    "move_raises": ({"moved": "moved = self.clone()"}, "move"),
    "blank_last": ({"goal_blank": "len(goal)"}, "solved"),
    "never_solved": ({"solved": "False"}, "solved"),
}

# It asks nothing of the class, so that `structure` shows no slip.
GAME = "input('1 2 3 4 5 6 7 8')"


def judged(judge, *changes, options=()):
    pieces = dict(RIGHT)
    for change in changes:
        pieces.update(change)
    files = {"boardtypes.py": CLASS.format(**pieces), "driver.py": GAME}
    return judge.result(write_tree(judge.cwd / "work", files), *options)


def lost(result):
    return {group["name"] for group in result["groups"] if group["verdict"] != "AC"}


def failures(result):
    return [test["message"] for test in result["tests"] if test["verdict"] != "AC"]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_costs_its_own_groups(judge, style, slip):
    change, groups = SLIPS[slip]
    result = judged(judge, STYLES[style], change)
    assert lost(result) == set(groups.split()), failures(result)


@pytest.mark.parametrize("method", WRONG_METHODS)
@pytest.mark.parametrize("style, slip", [
    *((style, "ignores_the_list") for style in STYLES),
    ("grid", "fails_for_15"), ("grid", "swaps_both"), ("own_list", "state_raises")])
def test_a_wrong_method_loses_its_marks_beside_a_slip(judge, style, slip, method):
    (change, groups), (wrong, group) = SLIPS[slip], WRONG_METHODS[method]
    result = judged(judge, STYLES[style], change, wrong)
    assert lost(result) == {*groups.split(), group}, failures(result)


@pytest.mark.parametrize("changes, groups", [
    ([{"place": "self.place(cell % side, cell // side, tile)", "record": "self.items = tuple(tiles)",
       "state": "self.items", "moved": "moved = TileBoard(len(tiles) - 1, tiles)"}], "state"),
    ([{"prologue": "self.board = [[None] * side] * side"}], "random state"),
    ([{"place": "self.place(cell // side, cell % side, tile or 0)", "state": "tuple(sum(self.board, []))",
       "tiles": "[tile or None for tile in sum(self.board, [])]"}], "random state"),
    ([IGNORES_LIST, {"record": "self.key = str(tiles)", "equal": "self.key == other.key"}], "state"),
    ([IGNORES_LIST, STYLES["records_the_blank"], {"shuffle": "random.sample(range(1, n + 1), n) + [None]",
                                                  "solved": "self.count == 0 and self.tiles() == goal"}], "state"),
    ([IGNORES_LIST, SWAPS_BOTH], "state actions"),
    ([{"prologue": "raise NotImplementedError"}], "random state equality actions move solved"),
    ([{"prologue": "assert n == 15"}], "random state solved"),
    ([{"steps": "[]", "moved": "moved = None"}], "actions move"),
], ids=["fills_the_grid_by_columns", "shares_one_row", "keeps_0_for_the_blank", "compares_a_stored_key",
        "always_deals_the_blank_last", "two_slips", "builds_nothing", "builds_no_odd_side", "lists_no_move"])
def test_rarer_classes(judge, changes, groups):
    result = judged(judge, *changes)
    assert lost(result) == set(groups.split()), failures(result)


def test_a_constructor_that_loops_for_one_size_costs_no_method(judge):
    result = judged(judge, {"prologue": "while n == 15: pass"}, options=["--group", "move"])
    assert result["verdict"] == "AC", result["message"]


def test_the_instructor_is_told_of_a_size_left_out(judge):
    assert [flag["message"].split()[0] for flag in judged(judge, FAILS_FOR_15)["flags"]] == ["TileBoard(15)"]


def test_a_failure_on_placed_tiles_says_how_the_board_was_made(judge):
    result = judged(judge, IGNORES_LIST, {"solved": "False"}, options=["--group", "solved"])
    assert "returned False; expected True" in result["message"] and "the judge placed the tiles" in result["message"]


@pytest.mark.parametrize("change, groups", [({}, ""), (SWAPS_BOTH, "actions"), ({"solved": "False"}, "solved")])
def test_a_copy_of_the_pack_whose_driver_cannot_place_tiles_still_grades(judge, tmp_path, change, groups):
    """A daemon keeps the driver that it stored, while the oracle is the program's own."""
    driver = shutil.copytree(ROOT / "problems/tileboard", tmp_path / "kept") / "include/python3/judge_driver.py"
    text = driver.read_text()
    for name in ("stock", "holder", "flat", "numbered"):
        assert f'"{name}":' in text
        text = text.replace(f'"{name}":', f'"no_{name}":')
    driver.write_text(text)
    assert lost(judged(judge, change, options=["--problem", "./kept"])) == set(groups.split())
