# The standard library is all that oracles may use: `judge export` ships these sources as a pack's validator.
judge_room(oracles)
