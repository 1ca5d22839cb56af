from intervals import Interval, merge


def test_overlapping_pairs_are_joined():
    assert merge([(1, 3), (2, 5)]) == [(1, 5)]


def test_length():
    assert len(Interval(2, 5)) == 3
