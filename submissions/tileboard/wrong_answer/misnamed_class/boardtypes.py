"""Spells the class with a small b."""
from basicsearch_lib.board import Board


class Tileboard(Board):
    pass
