judge_room(judge_authoring judge_pack judge_language judge_submission)
judge_data(templates templates)
judge_data(${PROJECT_SOURCE_DIR}/oracles oracles)
