"""Gets a test's .in file, which is N and the secret number, on stdin. Exits 42 if it is sound."""
import sys

limit, secret = map(int, sys.stdin.read().split())
assert 1 <= secret <= limit <= 10**6, "a number is out of range"
sys.exit(42)
