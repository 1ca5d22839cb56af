"""Every example submission gets its declared verdict, reason and score, on both tiers."""
import json

import pytest

from harness import ROOT

EXAMPLES = {f"{file.parent.name}/{name}": expected
            for file in sorted((ROOT / "submissions").glob("*/expected.json"))
            for name, expected in json.loads(file.read_text()).items()}


def test_every_example_is_declared():
    problems = [path.name for path in (ROOT / "problems").iterdir()]
    on_disk = {str(path.relative_to(ROOT / "submissions"))
               for problem in problems for path in (ROOT / "submissions" / problem).glob("*/*")}
    assert on_disk and on_disk == set(EXAMPLES)


def test_an_example_names_a_reason_exactly_when_it_fails_or_loses_marks():
    imperfect = {name for name, expected in EXAMPLES.items() if (expected["verdict"], expected["score"]) != ("AC", 100)}
    assert imperfect and imperfect == {name for name, expected in EXAMPLES.items() if expected.get("reason")}


def test_no_expectation_is_misspelt_or_empty():
    """Either would switch its check off."""
    for name, expected in EXAMPLES.items():
        assert set(expected) <= {"verdict", "reason", "score", "flags", "groups", "message", "stderr"}, name
        assert all(value for key, value in expected.items() if key != "score"), name


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(judge, name):
    expected = EXAMPLES[name]
    for tier in ("namespaces", "landlock"):
        result = judge.result(ROOT / "submissions" / name, "--sandbox", tier)
        assert (result["verdict"], result["problem"]) == (expected["verdict"], name.split("/")[0]), result["message"]
        assert result["score"] == pytest.approx(expected["score"], abs=0.005)
        assert result["reason"] == expected.get("reason", "")
        assert result["sandbox"] == tier if result["tests"] else expected["verdict"] in ("CE", "RV")
        flags = {flag["rule"] for flag in result["flags"]} - {"near_time_limit"}
        assert flags == set(expected.get("flags", []))
        assert expected.get("groups", {}).items() <= {(g["name"], g["verdict"]) for g in result["groups"]}
        if "message" in expected:
            assert expected["message"] in result["message"] + result.get("compiler_output", "")
        if "stderr" in expected:
            assert expected["stderr"] in "".join(test.get("stderr", "") for test in result["tests"])
