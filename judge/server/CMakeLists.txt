find_package(SQLiteCpp REQUIRED)
pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl)
pkg_check_modules(nats REQUIRED IMPORTED_TARGET libnats)
judge_room(server tools SQLiteCpp PkgConfig::curl PkgConfig::nats)
judge_data(${PROJECT_SOURCE_DIR}/docs/openapi.json openapi.json)
# GCC 12 sees an unset value in std::stop_source that is not there.
target_compile_options(server PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

# The pages' libraries are the system's own, linked to and not copied, so that its updates reach them.
foreach(library katex codemirror)
  find_path(JUDGE_${library} ${library}.js PATHS /usr/share/javascript/${library} REQUIRED)
  file(CREATE_LINK ${JUDGE_${library}} ${PROJECT_BINARY_DIR}/share/judge/${library} SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/share/judge/${library} DESTINATION share/judge)
endforeach()
