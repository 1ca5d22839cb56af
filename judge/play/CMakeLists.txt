judge_room(judge_play judge_io)
