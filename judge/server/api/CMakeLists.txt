pkg_check_modules(md4c REQUIRED IMPORTED_TARGET md4c-html)
judge_room(server_api server_marks server_http judge_similarity judge_verify PkgConfig::md4c)
judge_data(${PROJECT_SOURCE_DIR}/docs/openapi.json openapi.json)
