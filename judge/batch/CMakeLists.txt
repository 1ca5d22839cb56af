find_package(pugixml REQUIRED)
judge_room(judge_batch judge_course judge_report judge_engine judge_pack judge_similarity)
target_link_libraries(judge_batch PRIVATE pugixml::pugixml)
