judge_room(tools report)
judge_data(authoring/templates templates)
judge_data(${PROJECT_SOURCE_DIR}/oracles oracles)
