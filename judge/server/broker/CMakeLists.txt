pkg_check_modules(nats REQUIRED IMPORTED_TARGET libnats)
judge_room(server_broker server_work PkgConfig::nats)
