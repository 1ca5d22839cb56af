judge_data(${CMAKE_CURRENT_SOURCE_DIR} web)
