# The daemon, its workers and its clients: a program of their own, so that `judge` stays light.
# Their time goes on SQLite, the network and the engine, so optimizing them hard would only slow the build.
add_compile_options(-Og)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

add_subdirectory(log)
add_subdirectory(store)
add_subdirectory(http)
add_subdirectory(client)
add_subdirectory(work)
add_subdirectory(broker)
add_subdirectory(marks)
add_subdirectory(api)
add_subdirectory(cli)
