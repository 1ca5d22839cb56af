# Static and never sanitized: it must stay small, and its children share its memory until they exec.
set(JUDGE_SANITIZERS "")
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
judge_program(judge-launcher libexec/judge SOURCES ${sources} ../tree.cpp ../wire.cpp USES ${seccomp_STATIC_LIBRARIES})
target_include_directories(judge-launcher SYSTEM PRIVATE ${seccomp_INCLUDE_DIRS})
target_link_options(judge-launcher PRIVATE -static)
judge_share_headers(judge-launcher PRIVATE ${PROJECT_SOURCE_DIR}/sandbox)
