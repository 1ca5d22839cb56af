find_package(yaml-cpp REQUIRED)
judge_room(model base oracles)
target_link_libraries(model PRIVATE yaml-cpp)
judge_data(language/languages.json languages.json)
