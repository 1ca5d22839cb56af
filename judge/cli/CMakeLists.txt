file(GLOB commands CONFIGURE_DEPENDS *_command.cpp)
judge_program(judge bin judge_command judge_batch judge_engine judge_report judge_verify judge_play judge_authoring judge_result judge_similarity oracles)
target_sources(judge PRIVATE ${commands})
