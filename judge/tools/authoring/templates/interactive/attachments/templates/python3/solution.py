limit = int(input())
# Your solution goes here. This one guesses once.
print(limit, flush=True)
reply = input()
