// Spreads independent pieces of work over threads.
#pragma once

#include <cstddef>
#include <functional>

namespace judge::base {

// Calls `work` once with each number below `count`, on at most `threads` threads, including the caller's.
// After an exception no more calls begin, and it is rethrown once those under way have ended.
void for_each_parallel(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

// The threads to use for plain computing: one a core, but at most 8.
int computing_threads();

}  // namespace judge::base
