"""Serves a submission's modules to the suite's process. Its argument lists them."""
import sys

from judge_runner.student import serve

serve(sys.argv.pop().split())
