"""Gets a test's .in file on stdin, and exits 42 if it keeps to the statement."""
import sys

count, numbers = ([int(word) for word in line.split()] for line in sys.stdin)
assert count == [len(numbers)], "N is not the number of integers"
assert 1 <= len(numbers) <= 1000, "N is out of range"
assert all(abs(number) <= 10**9 for number in numbers), "an integer is out of range"
sys.exit(42)
