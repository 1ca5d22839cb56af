low, high = 1, int(input())
reply = ""
while reply != "CORRECT":
    guess = (low + high) // 2
    print(guess, flush=True)
    reply = input()
    low, high = (guess + 1, high) if reply == "HIGHER" else (low, guess - 1)
