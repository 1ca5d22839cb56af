judge_room(server_http server_log)
