judge_room(server_log judge_io)
