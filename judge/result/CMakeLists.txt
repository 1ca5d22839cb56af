judge_room(judge_result judge_io)
