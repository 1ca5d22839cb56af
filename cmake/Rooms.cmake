# A room is one folder built as one library. It can include only the rooms that it names, and theirs.
# The build tree has the layout of an installation (bin, libexec, share), so both find their files alike.
include(GNUInstallDirs)

function(judge_compile_as_ours target)
  target_compile_options(${target} PRIVATE ${JUDGE_SANITIZERS})
  target_link_options(${target} PRIVATE ${JUDGE_SANITIZERS})
endfunction()

# Puts the folder, and no other, on the include path of the target and of those that link it. Headers are included
# by their paths from the project's root, so the folder is linked into an empty tree under that path.
function(judge_share_headers target scope folder)
  cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
  set(link ${PROJECT_BINARY_DIR}/include/${target}/${path})
  cmake_path(GET link PARENT_PATH parent)
  file(MAKE_DIRECTORY ${parent})
  file(CREATE_LINK ${folder} ${link} SYMBOLIC)
  target_include_directories(${target} ${scope} ${PROJECT_BINARY_DIR}/include/${target})
endfunction()

# judge_room(NAME DEPENDENCY...): the sources in this folder and its subfolders, as one unity file.
function(judge_room name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp */*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|/launcher/[^/]*$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
  judge_share_headers(${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  judge_compile_as_ours(${name})
endfunction()

# judge_program(NAME FOLDER SOURCES FILE... USES DEPENDENCY...): a program that is built and installed into FOLDER.
function(judge_program name folder)
  cmake_parse_arguments(PARSE_ARGV 2 given "" "" "SOURCES;USES")
  add_executable(${name} ${given_SOURCES})
  target_link_libraries(${name} PRIVATE ${given_USES})
  judge_compile_as_ours(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  install(TARGETS ${name} RUNTIME DESTINATION ${folder})
endfunction()

# judge_data(PATH NAME): a file or folder that the programs read at run time, as share/judge/NAME.
function(judge_data path name)
  cmake_path(ABSOLUTE_PATH path NORMALIZE)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/judge)
  file(CREATE_LINK ${path} ${PROJECT_BINARY_DIR}/share/judge/${name} SYMBOLIC)
  if(IS_DIRECTORY ${path})
    install(DIRECTORY ${path}/ DESTINATION share/judge/${name}
            PATTERN __pycache__ EXCLUDE PATTERN CMakeLists.txt EXCLUDE)
  else()
    install(FILES ${path} DESTINATION share/judge RENAME ${name})
  endif()
endfunction()
