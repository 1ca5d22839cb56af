accepted/largest.py:
  score: 100
wrong_answer/from_zero.py:
  score: 40
