"""`judge similar` on classes of generated Python programs, a tenth of which are one ring."""
import random
from pathlib import Path

from measure import Bench, Row, duration, medians

STATEMENTS = [
    "{a} = {b} + {c} * {n}", "if {a} < {n} and {b} != {c}:\n        return {c}",
    "{a}.append(({b}, {c} - {n}))",
    "for {a} in range(len({b})):\n        {c}[{a}] = {b}[{a} - {n}]", "print('step number {n} of', {a}, {b})",
    "while {a} > {n}:\n        {a} //= {b}", "{a} = [{b} for {b} in {c} if {b} % {n}]", "{a}, {b} = {b}, {c}"]


def program(seed: int) -> str:
    """About 200 lines, from so few kinds of statement that every two programs share some."""
    dice = random.Random(seed)
    lines = []
    for number in range(12):
        lines.append(f"def step{number}(u, v, w):")
        for _ in range(12):
            a, b, c = dice.choices("uvwxyz", k=3)
            lines.append("    " + dice.choice(STATEMENTS).format(a=a, b=b, c=c, n=dice.randrange(12)))
    return "\n".join(lines) + "\n"


def write_class(folder: Path, size: int) -> Path:
    folder.mkdir()
    for student in range(size):
        (folder / f"student{student:04}.py").write_text(program(0 if student % 10 == 0 else student))
    return folder


def rows(bench: Bench) -> list[Row]:
    small, large = (write_class(bench.folder / f"class{size}", size) for size in (100, 1000))
    hundred, thousand = medians([lambda: bench.judge("similar", small, "--json", "--html", "small.html"),
                                 lambda: bench.judge("similar", large, "--json", "--html", "large.html")], 3)
    return [Row("Similarity of 100 and 1,000 submissions of 200 lines",
                f"{duration(hundred)}, {duration(thousand)}", f"{thousand / hundred:.1f}x",
                "1,000 in under 5 s", thousand < 5)]
