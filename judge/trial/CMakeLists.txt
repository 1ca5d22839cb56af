judge_room(judge_trial judge_build)
# GCC 12 sees unset values in std::optional that are not there.
target_compile_options(judge_trial PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
