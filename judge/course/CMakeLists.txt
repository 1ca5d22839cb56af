find_library(CCTZ cctz REQUIRED)
find_library(CSV csv REQUIRED)
judge_room(judge_course judge_result)
target_link_libraries(judge_course PRIVATE ${CCTZ} ${CSV})
