judge_room(judge_report judge_result)
