accepted/halving.py:
  score: 100
wrong_answer/counting.py:
  score: 40
