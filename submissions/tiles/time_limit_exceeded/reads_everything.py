"""Waits for all the boards, but the judge sends one at a time."""
import sys

print("UNSOLVABLE\n" * int(sys.stdin.read().split()[0]))
