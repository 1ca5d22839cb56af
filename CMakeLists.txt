cmake_minimum_required(VERSION 3.25)
project(judge VERSION 0.1.0 DESCRIPTION "A sandboxed programming-contest autograder" LANGUAGES C CXX)

option(JUDGE_SERVER "Build the daemon, its workers and its clients" ON)
option(JUDGE_TESTS "Build the tests and benchmarks" ON)
set(JUDGE_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")
option(JUDGE_FUZZ "Build the libFuzzer targets instead of the other tests; needs Clang" OFF)

include(cmake/Compiler.cmake)
include(cmake/Rooms.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Boost 1.81 REQUIRED COMPONENTS filesystem json url)
find_package(fmt REQUIRED)

add_subdirectory(sandbox)
add_subdirectory(oracles)
add_subdirectory(judge)
judge_data(problems problems)
judge_data(submissions submissions)
add_subdirectory(packaging)

if(JUDGE_FUZZ)
  add_subdirectory(tests/fuzz)
elseif(JUDGE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
