"""Checks the two rules of rooms that the compiler cannot, in the C++ files that are named as arguments.

A file below judge/ROOM opens only the namespace judge::ROOM. And every header of ours is included by its path from
the project's root, since a relative path would get round the include paths that keep the rooms in order.
"""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# It holds only aliases of standard types, for all rooms to use without a prefix.
ALIASES = Path("judge/base/aliases.hpp")


def complaints_about(file: Path) -> Iterator[str]:
    room = f"judge::{file.parts[1]}" if file.parts[0] == "judge" and file != ALIASES else None
    for number, line in enumerate(file.read_text().splitlines(), 1):
        included = re.match(r'\s*#\s*include\s*["<]([^">]*)', line)
        if included and (".." in Path(included[1]).parts or Path(included[1]).is_absolute()):
            yield f"{file}:{number}: include {Path(included[1]).name} by its path from the project's root"
        opened = re.match(r"namespace ([\w:]+) \{", line)
        if room and opened and not f"{opened[1]}::".startswith(f"{room}::"):
            yield f"{file}:{number}: the namespace is {opened[1]}, but this folder's is {room}"


def main() -> int:
    complaints = [complaint for name in sys.argv[1:] for complaint in complaints_about(Path(name))]
    for complaint in complaints:
        print(complaint, file=sys.stderr)
    return 1 if complaints else 0


if __name__ == "__main__":
    sys.exit(main())
