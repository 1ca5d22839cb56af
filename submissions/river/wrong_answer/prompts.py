"""Prints a prompt where the judge expects solutions."""
print("Foxes, hens and seats?")
input()
