judge_room(engine model sandbox)
judge_data(runners runners)
# GCC 12 sees unset values in std::optional that are not there.
target_compile_options(engine PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
