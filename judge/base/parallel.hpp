// Spreads independent pieces of work over the cores.
#pragma once

#include <cstddef>
#include <functional>

namespace judge::similarity {

// Calls `work` once for each index below `count`, from several threads. Passes on what it throws.
void for_each_index(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace judge::similarity
