# `judge generate` makes these tests, beside the hand-made ones in data/. `judge stress` runs the same commands.
# The answers are what the example in submissions/accepted prints.
random_salt: SALT  # goes into every {seed}; keep it from students
data:
  secret:
    data:
      easy:
        data:
          random:
            generate: pick.py 100 1 1000 {seed}
            count: 2
      hard:
        data:
          negative: pick.py 1000 -1000000000 -1 {seed}
          random:
            generate: pick.py 1000 -1000000000 1000000000 {seed}
            count: 2
