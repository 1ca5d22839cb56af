judge_room(judge_cache judge_io)
