input()
print("sniff", flush=True)
print("FOUND" if input() == "YES" else "NONE")
