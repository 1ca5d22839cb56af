find_package(pugixml REQUIRED)
pkg_check_modules(md4c REQUIRED IMPORTED_TARGET md4c-html)
judge_room(report course)
target_link_libraries(report PRIVATE pugixml::pugixml PkgConfig::md4c)
# Only the daemon shows statements. As an object file of its own, this keeps md4c out of `judge`.
set_source_files_properties(statement.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
judge_data(web web)
