"""Prints a test of N numbers from LEAST to MOST. Run as: pick.py N LEAST MOST SEED"""
import random
import sys

count, least, most, seed = map(int, sys.argv[1:])
random.seed(seed)
print(count)
print(*(random.randint(least, most) for _ in range(count)))
