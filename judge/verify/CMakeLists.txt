judge_room(judge_verify judge_engine)
