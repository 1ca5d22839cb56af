class Interval:
    def __init__(self, start, end):
        if start > end:
            raise ValueError("an interval cannot end before it starts")
        self.start, self.end = start, end

    def __eq__(self, other):
        return isinstance(other, Interval) and (self.start, self.end) == (other.start, other.end)

    def __len__(self):
        return self.end - self.start


def merge(pairs):
    merged = []
    pairs.sort()
    for start, end in pairs:
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged
