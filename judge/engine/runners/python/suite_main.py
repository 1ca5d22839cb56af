"""Runs a suite's cases. Arguments: the framework, what a submission provides, the options, and pytest's flags."""
import sys

from judge_runner.suite import run

run(sys.argv[1], sys.argv[2].split(), sys.argv[3].split(), sys.argv[4:])
