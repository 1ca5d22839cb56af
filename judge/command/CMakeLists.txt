find_package(CLI11 REQUIRED)
judge_room(judge_command judge_io)
target_link_libraries(judge_command PRIVATE CLI11::CLI11)
target_compile_definitions(judge_command PRIVATE JUDGE_VERSION="${PROJECT_VERSION}")
# Parsing a command line takes no time; optimizing CLI11 takes much.
target_compile_options(judge_command PRIVATE -O0)
