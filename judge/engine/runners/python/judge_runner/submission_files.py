"""Finds a submission's modules, and tells where in them an exception arose."""
from __future__ import annotations

import os
import sys

OPEN = open  # a case may patch it
MOST_FRAMES = 12


def top_modules(provides: list[str]) -> set[str]:
    return {name.partition(".")[0] for name in provides}


def put_on_path(folder: str, provides: list[str], position: int) -> None:
    """Makes the submission importable, also where it keeps the modules in a folder such as src."""
    wanted = top_modules(provides)
    places = [folder]
    for place, folders, files in sorted(os.walk(folder), key=lambda entry: (entry[0].count("/"), entry[0])):
        found = {name for name in wanted if name + ".py" in files or name in folders}
        if found and "/." not in place[len(folder):]:
            wanted -= found
            places.insert(0, place)
    sys.path[position:position] = dict.fromkeys(places)
    for name in [name for name in sys.modules if name.partition(".")[0] in top_modules(provides)]:
        del sys.modules[name]


def source_line(file: str, number: int) -> str:
    try:
        with OPEN(file, errors="replace") as source:
            return source.read().split("\n")[number - 1].strip()
    except (OSError, IndexError):
        return ""


def trace_in(folder: str, error: BaseException) -> str:
    """The part of the traceback that lies in the submission, as Python prints it."""
    frames = []
    entry = error.__traceback__
    while entry is not None:
        code = entry.tb_frame.f_code
        frames.append((code.co_filename, entry.tb_lineno, f", in {code.co_name}"))
        entry = entry.tb_next
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        frames.append((error.filename, error.lineno, ""))
    own = [frame for frame in frames if frame[0].startswith(folder + "/")][-MOST_FRAMES:]
    return "".join(f'  File "{file[len(folder) + 1:]}", line {line}{function}\n    {source_line(file, line)}\n'
                   for file, line, function in own)
