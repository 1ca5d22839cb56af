judge_room(judge_source judge_result)
