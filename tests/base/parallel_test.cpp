#include "judge/base/parallel.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <latch>
#include <set>
#include <thread>

#include "judge/base/memo.hpp"

namespace judge::base {
namespace {

TEST(Parallel, EachIndexIsVisitedOnceOnAtMostSoManyThreads) {
  for (const std::size_t count : {0, 1, 3, 500}) {
    for (const int threads : {1, 2, 8}) {
      std::mutex mutex;
      std::vector<int> visits(count);
      std::set<std::thread::id> workers;
      for_each_parallel(count, threads, [&](std::size_t index) {
        const std::lock_guard lock(mutex);
        ++visits.at(index);
        workers.insert(std::this_thread::get_id());
      });
      EXPECT_EQ(visits, std::vector(count, 1)) << threads;
      EXPECT_LE(std::ssize(workers), threads);
    }
  }
}

TEST(Parallel, NoCallBeginsAfterAnException) {
  std::vector<std::size_t> begun;
  const auto work = [&](std::size_t index) {
    begun.push_back(index);
    if (index == 2) throw std::range_error("third");
  };
  EXPECT_THROW(for_each_parallel(10, 1, work), std::range_error);
  EXPECT_THAT(begun, testing::ElementsAre(0, 1, 2));
}

// The thread that does not throw has 10 s of work before it, unless it is stopped.
TEST(Parallel, AnExceptionOnAnyThreadStopsTheOtherAndWaitsForIt) {
  constexpr std::size_t count = 10'000;
  const std::thread::id caller = std::this_thread::get_id();
  for (const bool caller_throws : {true, false}) {
    std::atomic<std::size_t> begun = 0;
    std::atomic<std::size_t> ended = 0;
    const auto work = [&](std::size_t /*index*/) {
      if ((std::this_thread::get_id() == caller) == caller_throws) {
        while (begun == 0) std::this_thread::yield();
        throw std::range_error("failed");
      }
      ++begun;
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      ++ended;
    };
    EXPECT_THROW(for_each_parallel(count, 2, work), std::range_error);
    EXPECT_EQ(ended.load(), begun.load());
    EXPECT_LT(begun.load(), count - 1);
  }
}

TEST(Memo, EachValueIsMadeOnceHoweverManyThreadsAsk) {
  Memo<std::size_t> memo;
  std::atomic<int> made = 0;
  std::latch all_ready(8);
  for_each_parallel(8, 8, [&](std::size_t index) {
    const auto make = [&] {
      ++made;
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      return index % 2;
    };
    all_ready.arrive_and_wait();
    EXPECT_EQ(memo.get(std::to_string(index % 2), make), index % 2);
  });
  EXPECT_EQ(made, 2);
}

TEST(Memo, AFailureIsNotRemembered) {
  Memo<int> memo;
  EXPECT_THROW(memo.get("key", []() -> int { throw std::range_error("failed"); }), std::range_error);
  EXPECT_EQ(memo.get("key", [] { return 1; }), 1);
  EXPECT_EQ(memo.get("key", [] { return 2; }), 1);
}

}  // namespace
}  // namespace judge::base
