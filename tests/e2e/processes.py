"""Finds the processes that a judge has started, so that a test can watch them or signal them."""
import time
from pathlib import Path


def read(file):
    try:
        return file.read_text()
    except OSError:
        return ""


def family_of(pid):
    try:
        tasks = list(Path(f"/proc/{pid}/task").iterdir())
    except OSError:
        return []
    children = [int(child) for task in tasks for child in read(task / "children").split()]
    return children + [member for child in children for member in family_of(child)]


def eventually(condition):
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return value
