# Lower rooms first: each may call only those above it in this list.
add_subdirectory(text)
add_subdirectory(io)
add_subdirectory(result)
add_subdirectory(source)
add_subdirectory(web)
add_subdirectory(report)
add_subdirectory(course)
add_subdirectory(play)
add_subdirectory(command)
add_subdirectory(cli)

add_custom_target(programs DEPENDS judge)
