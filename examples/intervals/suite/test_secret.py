import pytest

from intervals import Interval, merge


@pytest.mark.parametrize("pairs, merged", [
    ([], []),
    ([(70, 90), (10, 20)], [(10, 20), (70, 90)]),
    ([(11, 47), (47, 83)], [(11, 83)]),
    ([(5, 61), (13, 17)], [(5, 61)]),
])
def test_merge(pairs, merged):
    assert merge(pairs) == merged


def test_merge_leaves_its_argument():
    pairs = [(8, 9), (1, 2)]
    assert merge(pairs) == [(1, 2), (8, 9)]
    assert pairs == [(8, 9), (1, 2)]


class TestInterval:
    def test_backwards(self):
        with pytest.raises(ValueError):
            Interval(4, 3)

    def test_equality(self):
        assert Interval(1, 4) == Interval(1, 4)
        assert Interval(1, 4) != Interval(1, 5)
