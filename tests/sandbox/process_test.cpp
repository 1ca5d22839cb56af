// The caller's side of a run, with the test in the launcher's place.
#include "sandbox/process.hpp"

#include "sandbox/trusted_process.hpp"
#include "tests/sandbox/fixtures.hpp"

namespace sandbox {
namespace {

// These compare the ticker's own readings of the clock, so they hold however slow the machine is.
TEST(Ticker, IsDueExactlyWhenATickHasPassedSinceTheLast) {
  Ticker ticker;
  Clock::time_point last_tick = ticker.now();
  for (int ticks = 0; ticks < 2;) {
    const Clock::time_point before = ticker.now();
    const bool due = ticker.wait({}, kTick / 4);
    ASSERT_GT(ticker.now(), before);
    ASSERT_EQ(ticker.lap(), ticker.now() - before);
    ASSERT_EQ(due, ticker.now() - last_tick >= kTick);
    if (!due) continue;
    last_tick = ticker.now();
    ++ticks;
  }
}

TEST(Ticker, ReportsWhichDescriptorsAreReady) {
  const Pipe full;
  const Pipe empty;
  ASSERT_TRUE(write_all(full.writer.get(), "x"));
  for (const Duration at_most : {Duration(kTick), Duration()}) {
    std::array<pollfd, 2> events{{{full.reader.get(), POLLIN, 0}, {empty.reader.get(), POLLIN, 0}}};
    Ticker().wait(events, at_most);
    EXPECT_EQ(events[0].revents, POLLIN);
    EXPECT_EQ(events[1].revents, 0);
  }
}

TEST(Process, ALaunchersFailureIsThrownAndIsNoOutcome) {
  const SocketPair ends;
  Process process(ends.judge.get(), {});
  ASSERT_TRUE(wire::send(ends.launcher.get(), wire::Failure{"no room"}));
  EXPECT_THAT([&] { process.wait(); }, throws_error("no room"));
  EXPECT_FALSE(process.ended());
}

TEST(Process, ALauncherThatHasGoneIsAnError) {
  SocketPair ends;
  Process process(ends.judge.get(), {});
  ends.launcher.reset();
  EXPECT_THAT([&] { process.wait(); }, throws_error("has gone"));
  EXPECT_THAT([&] { const Process next(ends.judge.get(), {}); }, throws_error("has gone"));
}

TEST(Process, AProbeGivesTheActivityOrFindsThatTheProgramHasEnded) {
  const SocketPair ends;
  Process process(ends.judge.get(), {});
  ASSERT_TRUE(wire::send(ends.launcher.get(), Activity{.switches = 5}));
  ASSERT_TRUE(wire::send(ends.launcher.get(), Outcome{Exited{7}}));
  EXPECT_EQ(process.probe().value().switches, 5U);
  EXPECT_FALSE(process.probe());
  ASSERT_TRUE(process.ended());
  EXPECT_TRUE(process.wait().exited_with(7));
}

TEST(TrustedProcess, GivesTheOutputOnlyOfACommandThatSucceeds) {
  EXPECT_EQ(trusted_output({"/bin/sh", "-c", "echo out; echo error >&2"}), "out\n");
  EXPECT_EQ(trusted_output({"/bin/sh", "-c", "echo out; exit 1"}), std::nullopt);
  const TestFolder empty;
  EXPECT_THAT([&] { trusted_output({empty / "absent"}); }, throws_error("cannot start"));
}

TEST(TrustedProcess, NamesAProgramThatTheKernelCannotRun) {
  const TestFolder folder;
  folder.write("shim", "no first line names an interpreter\n");
  const std::string shim = folder / "shim";
  fs::permissions(shim, fs::perms::owner_all);
  EXPECT_THAT([&] { trusted_output({shim}); }, throws_error("shim: Exec format error"));
}

TEST(TrustedProcess, InheritsNoOtherDescriptor) {
  const Fd inheritable(::open("/dev/zero", O_RDONLY));
  const Fd another(::dup(inheritable.get()));
  ASSERT_GT(another.get(), STDERR_FILENO + 1);
  // Descriptor 3 is the folder that ls is reading.
  EXPECT_EQ(trusted_output({"/bin/ls", "/proc/self/fd"}), "0\n1\n2\n3\n");
}

}  // namespace
}  // namespace sandbox
