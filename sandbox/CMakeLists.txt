add_subdirectory(launcher)

judge_room(sandbox Boost::filesystem Threads::Threads)
add_dependencies(sandbox judge-launcher)
