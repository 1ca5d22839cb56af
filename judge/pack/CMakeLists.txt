find_package(yaml-cpp REQUIRED)
judge_room(judge_pack judge_source oracles)
target_link_libraries(judge_pack PRIVATE yaml-cpp)
set_target_properties(judge_pack PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
