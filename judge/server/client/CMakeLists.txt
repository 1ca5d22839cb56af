pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl)
judge_room(server_client server_http PkgConfig::curl)
