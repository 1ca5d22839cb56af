judge_room(judge_text oracles fmt::fmt)
