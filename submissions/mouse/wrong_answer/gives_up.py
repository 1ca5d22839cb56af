"""Sniffs where it starts, and looks no further."""
input()
print("FOUND" if input("SNIFF\n") == "YES" else "NONE")
