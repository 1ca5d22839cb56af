pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)
judge_room(server_store server_log judge_result PkgConfig::sqlite)
