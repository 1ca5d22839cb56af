judge_room(server_cli server_api server_broker judge_command judge_report)
judge_program(judge-server libexec/judge server_cli)
