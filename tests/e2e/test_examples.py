"""Every example submission gets its declared verdict and score, on both tiers."""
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
    assert on_disk == set(EXAMPLES)


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(judge, name):
    expected = EXAMPLES[name]
    for tier in ("namespaces", "landlock"):
        result = judge.result(ROOT / "submissions" / name, "--sandbox", tier)
        assert (result["verdict"], result["problem"]) == (expected["verdict"], name.split("/")[0]), result["message"]
        assert result["score"] == pytest.approx(expected["score"], abs=0.005)
        assert result["reason"] == expected.get("reason", result["reason"])
        assert result["sandbox"] == tier or result["tests"] == []
        flags = {flag["rule"] for flag in result["flags"]} - {"near_time_limit"}
        assert flags == set(expected.get("flags", []))
        assert expected.get("groups", {}).items() <= {(g["name"], g["verdict"]) for g in result["groups"]}
        assert expected.get("message", "") in result["message"] + result.get("compiler_output", "")
        assert expected.get("stderr", "") in "".join(test.get("stderr", "") for test in result["tests"])
