find_package(SQLiteCpp REQUIRED)
pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl)
pkg_check_modules(nats REQUIRED IMPORTED_TARGET libnats)
judge_room(server tools SQLiteCpp PkgConfig::curl PkgConfig::nats)
judge_data(${PROJECT_SOURCE_DIR}/docs/openapi.json openapi.json)
# GCC 12 sees an unset value in std::stop_source that is not there.
target_compile_options(server PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
