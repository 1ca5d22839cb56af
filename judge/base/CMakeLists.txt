pkg_check_modules(archive REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)
find_library(CCTZ cctz REQUIRED)
# Static, since each shared library adds to the time that every command takes to start.
find_library(UTF8PROC NAMES libutf8proc.a utf8proc REQUIRED)
judge_room(base fmt::fmt Boost::json Boost::url PkgConfig::archive PkgConfig::sodium
           ${CCTZ} ${UTF8PROC} Threads::Threads)
