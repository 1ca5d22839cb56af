"""Prints a test whose N is the first argument. Run as: pick.py N SEED"""
import random
import sys

limit, seed = map(int, sys.argv[1:])
print(limit, random.Random(seed).randint(1, limit))
