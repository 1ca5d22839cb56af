# How every target is compiled.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# Library headers dominate the compiler's and the linter's time, so a target's files share one parse of them.
# The largest takes 1 GiB to compile. With this off, a build after an edit is quicker.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile each target's files together")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

# Designated initializers leave fields out on purpose. GCC 12 sees overlaps in std::string that are not there.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
# Clang blames us for libstdc++ 12's stable_sort, which calls a function that it deprecates itself.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
add_link_options(LINKER:--build-id LINKER:--as-needed)
set(Boost_USE_STATIC_LIBS ON)

set(JUDGE_SANITIZERS "")
if(JUDGE_SANITIZE)
  set(JUDGE_SANITIZERS -fsanitize=${JUDGE_SANITIZE} -fno-sanitize-recover=all)
  # Asio has fences, which ThreadSanitizer does not follow. Each of our Asio loops stays on one thread.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>)
endif()
