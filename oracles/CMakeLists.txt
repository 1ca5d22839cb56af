# The standard library is all that oracles may use: `judge export` ships these sources as a pack's validator.
file(GLOB puzzles CONFIGURE_DEPENDS */*.cpp)
list(FILTER puzzles EXCLUDE REGEX "/main\\.cpp$")
judge_room(oracles)
target_sources(oracles PRIVATE ${puzzles})
