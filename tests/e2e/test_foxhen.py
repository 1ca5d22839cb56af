"""Honest variations of the Prolog assignment keep their marks, and the driver's traps hold."""
import json
import re

import pytest

from harness import ROOT, write_tree

RIGHT = (ROOT / "submissions/foxhen/accepted/depth_first/foxhen.db").read_text()
PART1 = RIGHT[:RIGHT.index("route(")]


def judged(judge, tmp_path, files, *args):
    return judge.result(write_tree(tmp_path / "work", files), *args)


HARMLESS = {
    "directives_from_other_prologs": ":- use_module(library(lists)).\n:- solve(P), write(P).\n?- solve(_).\n",
    "start_up_goals_that_go_wrong": ":- initialization(nothing).\n:- initialization(fail).\n",
    "halts_with_an_error": ":- initialization(halt(1)).\n",
    "reads_the_keyboard": ":- initialization(main).\nmain :- write('Ready? '), read(_), halt.\n",
    "leaves_the_debugger_on": ":- initialization((trace, abort)).\n",
    "changes_the_syntax": ":- op(200, xfy, [/, more]).\n:- set_prolog_flag(double_quotes, atom).\n",
    "redirects_its_output": ":- initialization(tell('log.txt')).\n",
    "everyday_names": "main. run. go(_). driver. answer(_). more. judge_main. not(G) :- \\+ G.\n",
    "built_in_names": "write(_). once(_). functor(_, _, _). length(_, _). append(_, _, _). load(_).\n",
    "a_term_named_like_a_built_in": "undo(retract(Move), Move).\n",
}


@pytest.mark.parametrize("extra", HARMLESS.values(), ids=HARMLESS)
def test_harmless_additions_cost_nothing(judge, tmp_path, extra):
    result = judged(judge, tmp_path, {"foxhen.db": RIGHT + extra})
    assert (result["verdict"], result["score"], result["flags"]) == ("AC", 100, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_however_it_was_saved(judge, tmp_path, encoding):
    text = ("% Ren\u00e9e\u2019s solution\n" + RIGHT + "% no last newline").replace("\n", "\r\n")
    assert judged(judge, tmp_path, {"foxhen.db": text.encode(encoding)})["score"] == 100


def test_other_files_beside_it_are_neither_loaded_nor_held_against_it(judge, tmp_path):
    files = {"foxhen.db": RIGHT, "draft.pl": "solve(x) :- assertz(y).\noops(",
             "judge_driver.pl": ":- initialization(halt)."}
    result = judged(judge, tmp_path, files)
    assert (result["verdict"], result["score"]) == ("AC", 100)


def test_a_misnamed_file_is_judged_and_held_to_the_rules(judge, tmp_path):
    assert judged(judge, tmp_path, {"my work.pl": RIGHT}, "--problem", "foxhen")["score"] == 100
    cheat = RIGHT + "a :- retract(b).\n"
    assert judged(judge, tmp_path, {"my work.pl": cheat}, "--problem", "foxhen")["verdict"] == "RV"


def test_its_own_assert_is_only_a_flag(judge, tmp_path):
    own = "assert(G) :- G.\n:- initialization(assert(calm(1, 1))).\n"
    result = judged(judge, tmp_path, {"foxhen.db": RIGHT + own})
    assert (result["score"], [flag["rule"] for flag in result["flags"]]) == (100, ["database"])


@pytest.mark.parametrize("goal", ["assert(a)", "asserta(a)", "retract(a)", "retractall(a)", "abolish(a/0)"])
def test_a_change_at_run_time_in_one_part_costs_both(judge, tmp_path, goal):
    result = judged(judge, tmp_path, {"foxhen.db": PART1 + f"solve(_) :- G = {goal}, G.\n"})
    assert (result["verdict"], result["reason"], result["score"]) == ("RV", "database", 0)


@pytest.mark.parametrize("clause, verdict, reason, words", [
    ("solve(_) :- halt.", "WA", "early_exit", "halt"),
    ("solve(_) :- throw(oops).", "RTE", "exception", "oops"),
    ("solve(P) :- trip(P).", "RTE", "undefined_predicate", "trip/1"),
    ("solve(_, _).", "RTE", "missing_predicate", "solve/1"),
    ("solve([[3,3,1]|_]).", "WA", "protocol", "unbound"),
    ("solve(P) :- P = [[3,3,1]|P].", "WA", "protocol", "[[3,3,1],[3,3,1]"),
    ("solve('END').", "WA", "protocol", "END"),
])
def test_a_fault_in_part_2_is_named_and_leaves_part_1(judge, tmp_path, clause, verdict, reason, words):
    result = judged(judge, tmp_path, {"foxhen.db": PART1 + clause + "\n"})
    assert (result["verdict"], result["reason"], result["score"]) == (verdict, reason, 40)
    assert words in result["message"]


@pytest.mark.parametrize("afterwards, score", [("repeat, fail", 100), ("throw(oops)", 100), ("true", 60)])
def test_after_the_fourth_solution_only_a_wrong_answer_fails_part_1(judge, tmp_path, afterwards, score):
    source = RIGHT.replace("route([0,0,0]", f"foxhen(a, b, c, d, e, f) :- {afterwards}.\nroute([0,0,0]")
    assert judged(judge, tmp_path, {"foxhen.db": source})["score"] == score


def test_the_rules_know_exactly_the_solutions(judge):
    """The pack lists them; a right program's answers, which the oracle accepted as complete, must match."""
    rules = json.loads((ROOT / "problems/foxhen/judge.json").read_text())["rules"]
    listed = [sequence for rule in rules for sequence in rule.get("sequences", [])]
    done = judge("run", ROOT / "submissions/foxhen/accepted/depth_first", "--transcript", status=0)
    assert set(listed) == set(re.findall(r"\[\[\S+\]\]", done.stdout)) and len(listed) == 8


def test_a_failure_shows_that_a_stray_clause_was_ignored(judge, tmp_path):
    source = RIGHT.replace("load(1, 1).\n", "") + "load(1, 1).\n"
    done = judge("run", write_tree(tmp_path / "work", {"foxhen.db": source}), status=1)
    assert "discontiguous predicate load/2 - clause ignored" in done.stdout
