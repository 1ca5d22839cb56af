pkg_check_modules(archive REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)
judge_room(judge_io judge_text Boost::json PkgConfig::archive PkgConfig::sodium Threads::Threads)
