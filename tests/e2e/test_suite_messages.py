"""The messages between a Python suite's process and a student's, with both ends in this process. Each is seeded."""
import builtins
import collections
import datetime
import decimal
import json
import random
import sys
from types import SimpleNamespace

import pytest

from harness import ROOT

ATOMS = [None, True, 0, -7, 10**30, 1.5, "", "é\n", b"\0", 2j, decimal.Decimal("1.0"), datetime.date(2020, 1, 2),
         range(3)]


class Own(ValueError):
    pass


@pytest.fixture
def codecs(monkeypatch):
    """Makes the student's end and the suite's."""
    monkeypatch.syspath_prepend(ROOT / "judge/engine/runners/python")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    from judge_runner.values import Codec

    def end(is_suite):
        link = SimpleNamespace(is_suite=is_suite, busy=True, is_private=lambda kind: not is_suite and kind is Own)
        link.codec = Codec(link)
        return link.codec
    return lambda: (end(False), end(True))


def plain_value(chance, depth=3):
    kind = chance.choice([None, None, list, tuple, set, dict, collections.deque,
                          collections.OrderedDict]) if depth else None
    if kind is None:
        return chance.choice(ATOMS)
    keys = chance.sample(ATOMS, chance.randrange(4))
    if kind is set:
        return set(keys)
    values = [plain_value(chance, depth - 1) for _ in keys]
    return kind(zip(keys, values)) if issubclass(kind, dict) else kind(values)


def carry(sender, receiver, value):
    return receiver.read(json.loads(json.dumps(sender.write(value, True))))


def test_both_copies_stay_equal_through_changes(codecs):
    chance = random.Random(1)
    ends = codecs()
    copies = [[], None]
    copies[1] = carry(*ends, copies[0])
    for turn in range(1, 2000):
        side = turn % 2
        target = chance.choice([copies[side], *(item for item in copies[side] if type(item) is list)])
        target[chance.randrange(len(target) + 1):] = [plain_value(chance) for _ in range(chance.randrange(3))]
        assert carry(ends[side], ends[1 - side], copies[side]) is copies[1 - side]
        assert copies[0] == copies[1]
    assert len(ends[0].shared.entries) == len(ends[1].shared.entries) < 100


def test_a_damaged_message_runs_and_imports_nothing(codecs, monkeypatch):
    chance = random.Random(2)
    words = ["os", "system", "builtins", "eval", "os.system", "named", "function", "yours", "class", "object", "plain",
             "subprocess", "Popen", "unittest.case", "_ShouldStop", "type", 0, 1, 2, None, True, [], {}]
    imported, real_import = set(), builtins.__import__
    monkeypatch.setattr(builtins, "__import__", lambda name, *rest,
                        **named: (imported.add(name), real_import(name, *rest, **named))[1])
    read = refused = 0
    for _ in range(3000):
        student, suite = codecs()
        message = json.loads(json.dumps(student.write((plain_value(chance), Own("a"), KeyError(1), len), True)))
        lists, unvisited = [], [message]
        while unvisited:
            lists.append(unvisited.pop())
            unvisited += [item for item in lists[-1] if type(item) is list and item]
        for target in chance.choices(lists, k=chance.randint(1, 3)):
            target[chance.randrange(len(target))] = chance.choice(words)
        try:
            value = suite.read(message)
        except Exception:
            refused += 1
            continue
        read += 1
        for item in value if type(value) is tuple else ():
            assert not callable(item) or hasattr(type(item),
                                                 "__judge_link__") or type(item).__name__ == "ProxyClass" or (
                isinstance(item, type) and (issubclass(item, BaseException) or item is object))
    assert read > 100 and refused > 100
    assert imported <= {"builtins", "decimal", "datetime", "judge_runner.values"}
