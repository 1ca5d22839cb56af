class Interval:
    def __init__(self, start: int, end: int) -> None:
        raise NotImplementedError


def merge(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    raise NotImplementedError
