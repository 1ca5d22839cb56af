input()
print("SNIFF", flush=True)
print("FOUND" if input() == "YES" else "NONE")
