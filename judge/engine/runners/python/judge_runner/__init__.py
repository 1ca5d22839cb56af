"""Runs a pytest or unittest suite in one process, on a submission that runs in another.

The two processes take turns: one asks, and waits while the other answers or asks back (link.py). Plain data crosses
as a copy, which is kept up to date (values.py, containers.py). Any other object stays where it is, and the other side
gets a proxy (proxies.py), whose uses become requests (operations.py).

The suite's process trusts nothing that it reads. It parses only JSON, compares values itself (operators.py), and
serves only the objects that the suite has handed over. The student's process is the student's to change.
"""
