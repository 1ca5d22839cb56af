find_library(CSV csv REQUIRED)
judge_room(course engine)
target_link_libraries(course PRIVATE ${CSV})
