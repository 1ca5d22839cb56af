"""The commands, JSON and routes of each release are still there. More may have come."""
import json

import pytest

from released import PROGRAMS, RELEASES, Stage, commands_of, lost

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


@each_release
def test_commands_keep_their_flags_and_choices_and_need_no_more(release):
    now = {name: command for program in PROGRAMS for name, command in commands_of(program).items()}
    for name, then in json.loads((release / "commands.json").read_text()).items():
        assert name in now
        assert not set(then["offers"]) - set(now[name]["offers"]), name
        assert not set(now[name]["needs"]) - set(then["needs"]), name


@each_release
def test_exit_statuses_and_json(release, cold_judge, services):
    Stage(release, cold_judge, services).replay("outputs")


@each_release
@pytest.mark.parametrize("scenario", ["routes", "api", "clients"])
def test_the_daemon(release, scenario, cold_judge, services):
    Stage(release, cold_judge, services).serve().replay(scenario)


@each_release
def test_a_job_from_queued_to_done_by_a_remote_worker(release, cold_judge, services):
    Stage(release, cold_judge, services).serve(workers=False).replay("worker")


def test_there_is_a_release():
    assert RELEASES


@pytest.mark.parametrize("then, kept, broken", [
    ({"a": 1}, {"a": 1.0, "b": 2}, [{}, {"a": 2}, {"a": True}, {"a": "1"}, [], None]),
    ({"a": None}, {"a": None}, [{}, {"a": 0}]),
    ("<number>", 2.5, ["2", None, True]),
    (["a", "b"], ["a", "new", "b"], [["a"], ["b", "a"], "ab"]),
    ({"tests": [1, 2]}, {"tests": [1, 2]}, [{"tests": [1]}, {"tests": [1, 2, 3]}, {"tests": [2, 1]}]),
    ({"<each>": [{"a": "<string>"}]}, [{}, {"a": ""}], [[], [{"a": 1}], {"a": ""}]),
])
def test_the_comparison_allows_additions_alone(then, kept, broken):
    assert not list(lost(then, kept))
    assert all(list(lost(then, now)) for now in broken)
