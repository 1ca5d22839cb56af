"""Prints every way to take the foxes and hens across."""
State = list[int]  # [foxes, hens, boats] on the left bank


def solutions(foxes: int, hens: int, seats: int) -> list[list[State]]:
    """Search from [foxes, hens, 1] to [0, 0, 0] here."""
    return []


for solution in solutions(*map(int, input().split())):
    print(solution)
print("END")
