"""Tries each number in turn, which takes too many guesses when N is large."""
for guess in range(1, int(input()) + 1):
    print(guess, flush=True)
    if input() == "CORRECT":
        break
