"""C# through the .NET SDK. `./dev dotnet` installs the SDK and runs these."""
import json

import pytest

from harness import ROOT, Judge, write_tree
from packs import batch_pack, guess_pack, outcome

TIERS = ["namespaces", "landlock"]


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def run(cache, tmp_path):
    def result(files, *options, pack=None):
        pack = pack or batch_pack(tmp_path / "pack", {"secret/1": ("21", "42")}, time_limit=5, memory=128)
        return Judge(cache, tmp_path).result(write_tree(tmp_path / "own", files), "--problem", pack, *options)
    return result


TODAYS = {"Program.cs": """
    var number = new Number(int.Parse(Console.ReadLine()!));
    int Twice(Number n) => n is { Value: > 0 } ? new[] { n.Value, n.Value }.Sum() : 0;
    File.WriteAllText(Path.Combine(Path.GetTempPath(), "a"), $"{Twice(number)}");
    File.Copy("a", "b");
    Console.WriteLine(await File.ReadAllTextAsync("b"));
    """, "Number.cs": "record Number(int Value);", "Tests/Checks.cs": "using Xunit;\nclass Checks {}"}


@pytest.mark.parametrize("tier", TIERS)
def test_todays_language_works(run, tier):
    result = run(TODAYS, "--sandbox", tier)
    assert (result["verdict"], result["language"]) == ("AC", "csharp"), json.dumps(result, indent=1)
    assert run(TODAYS, "--sandbox", tier, "--language", "csharp")["verdict"] == "AC"


def test_an_error_is_the_sdks_own(run):
    result = run({"Program.cs": "Console.WriteLine(missing);"})
    assert result["verdict"] == "CE" and "CS0103" in result["message"] and "Mono" not in result["message"]


@pytest.mark.parametrize("body", [
    "new Timer().Stop();",  # ambiguous beside the implicit `using System.Threading`
    "var other = new System.Threading.Thread(() => System.Threading.Thread.Sleep(9000)); other.Start(); other.Abort();",
    "System.Console.ReadLine(); System.Console.ReadKey();",
], ids=["does_not_compile", "is_not_supported", "waits_for_a_key"])
def test_a_program_that_needs_mono_gets_it(run, body):
    source = f"using System.Timers;\nclass P {{ static void Main() {{ {body} System.Console.WriteLine(42); }} }}"
    result = run({"P.cs": source})
    assert result["verdict"] == "AC" and "built with mcs" in result["notes"][-1]
    assert run({"P.cs": source}, "--language", "dotnet")["verdict"] != "AC"


@pytest.mark.parametrize("source, expected", [
    ("for (int i = 0; i < 2000; i++) Array.Fill(new byte[1 << 20], (byte)1); Console.WriteLine(42);", ("AC", "")),
    ("int Deep(int n) => n == 0 ? 42 : Math.Max(Deep(n - 1), 0); Console.WriteLine(Deep(300000));", ("AC", "")),
    ("var all = new List<int[]>(); while (true) all.Add(new int[1000]);", ("MLE",)),
    ("throw new Exception();", ("RTE",)),
], ids=["garbage", "recursion", "hoard", "exception"])
def test_limits(run, source, expected):
    assert outcome(run({"Program.cs": source}))[:len(expected)] == expected


def test_a_missing_flush_is_idle_and_the_message_says_how_to_flush(run, tmp_path):
    source = "new StreamWriter(Console.OpenStandardOutput()).WriteLine(7); Console.ReadLine(); Console.ReadLine();"
    result = run({"Program.cs": source}, pack=guess_pack(tmp_path / "guess"))
    assert outcome(result) == ("TLE", "idle") and "Flush()" in result["message"]


@pytest.mark.parametrize("example", sorted((ROOT / "submissions").glob("*/*/*.cs")), ids=lambda path: path.stem)
def test_the_examples_get_their_declared_results(cache, tmp_path, example):
    expected = json.loads((example.parents[1] / "expected.json").read_text())[f"{example.parent.name}/{example.name}"]
    result = Judge(cache, tmp_path).result(example, "--language", "dotnet")
    assert (result["verdict"], result["score"]) == (expected["verdict"], expected["score"]), result["message"]
