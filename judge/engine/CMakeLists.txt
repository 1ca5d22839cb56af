judge_room(judge_engine judge_trial)
# GCC 12 sees unset values in std::optional that are not there.
target_compile_options(judge_engine PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
