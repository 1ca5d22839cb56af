judge_room(judge_submission judge_io)
