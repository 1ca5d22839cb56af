# `judge generate` makes these tests, beside the hand-made ones in data/. `judge stress` runs the same commands.
random_salt: SALT  # goes into every {seed}; keep it from students
data:
  secret:
    data:
      easy:
        data:
          random:
            generate: pick.py 20 {seed}
            count: 2
      hard:
        data:
          random:
            generate: pick.py 1000000 {seed}
            count: 3
