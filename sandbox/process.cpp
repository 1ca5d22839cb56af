#include "sandbox/process.hpp"

#include <sys/ioctl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>

#include "sandbox/syscall.hpp"

namespace sandbox {
namespace {

bool holds_bytes(const Fd& pipe) {
  int bytes = 0;
  return pipe && ::ioctl(pipe.get(), FIONREAD, &bytes) == 0 && bytes > 0;
}

// The time that this thread has spent running or waiting to run.
Duration thread_time() {
  const Fd file(::open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC));
  std::array<char, 128> text{};
  read_some(file.get(), std::span(text).first(text.size() - 1));
  char* rest = nullptr;
  const long long ran = std::strtoll(text.data(), &rest, 10);
  return std::chrono::nanoseconds(ran + std::strtoll(rest, nullptr, 10));
}

}  // namespace

wire::Message expect_message(int socket) {
  auto received = wire::receive(socket);
  if (!received) throw Error("the sandbox's launcher has gone");
  if (const auto* failure = std::get_if<wire::Failure>(&received->message)) {
    if (failure->cannot_start) throw CannotStart(failure->message);
    throw Error(failure->message);
  }
  return std::move(received->message);
}

Process::Process(int socket, Job job) : socket_(socket), limits_(job.limits) {
  Pipe in;
  Pipe out;
  // The pipes' modes let a program that runs as another user reopen them as /dev/stdin and /dev/stdout.
  ::fchmod(in.reader.get(), 0644);
  ::fchmod(out.writer.get(), 0622);
  ::fcntl(in.writer.get(), F_SETFL, O_NONBLOCK);
  if (!wire::send(socket, std::move(job), std::array{in.reader.get(), out.writer.get()})) {
    throw Error("the sandbox's launcher has gone");
  }
  input_ = std::move(in.writer);
  output_ = std::move(out.reader);
}

Process::~Process() {
  if (outcome_ || failed_) return;
  wire::send(socket_, wire::Stop{});
  wire::receive(socket_);
}

std::size_t Process::write(std::string_view bytes) {
  const ssize_t written = input_ ? ::write(input_.get(), bytes.data(), bytes.size()) : 0;
  if (input_ && written >= 0) return written;
  if (input_ && (errno == EAGAIN || errno == EINTR)) return 0;
  input_.reset();
  return bytes.size();
}

std::string_view Process::read(std::span<char> buffer) {
  const std::size_t got = std::max<ssize_t>(read_some(output_.get(), buffer), 0);
  const std::uint64_t room = limits_.output - output_bytes_;
  output_bytes_ += got;
  if (got > room) stop(Limit::output);
  if (got > room || got == 0) output_.reset();
  if (outcome_) outcome_->usage.output = output_bytes_;
  return {buffer.data(), std::min<std::uint64_t>(got, room)};
}

bool Process::has_unread_input() const { return holds_bytes(input_); }
bool Process::has_unread_output() const { return holds_bytes(output_); }

void Process::tick(Duration excused) {
  const Clock::time_point now = Clock::now();
  const Duration gap = now - std::exchange(ticked_, now);
  const Duration own_time = thread_time();
  const Duration busy = own_time - std::exchange(own_time_, own_time).value_or(own_time);
  // One tick charges at most two kTick. A longer gap means that this thread was held up: in an oracle, or
  // stopped by Ctrl-Z.
  charged_ += std::clamp<Duration>(gap - busy - excused, {}, 2 * kTick);
  // The program's wait for a core is sampled from half the wall limit on, and the largest value is kept,
  // because the kernel forgets a thread's waiting time when the thread ends.
  if (charged_ <= limits_.wall / 2) return;
  const auto activity = probe();
  if (!activity) return;
  waited_ = std::max(waited_, activity->waited - waited_at_restart_);
  if (activity->held_up) held_up_ += gap;
  if (charged_ - waited_ > limits_.wall || charged_ > 20 * limits_.wall) stop(Limit::wall);
}

void Process::restart_clock(Duration wall) {
  limits_.wall = wall;
  charged_ = waited_ = held_up_ = {};
  waited_at_restart_ = waited_at_probe_;
}

std::optional<Activity> Process::probe() {
  if (outcome_) return std::nullopt;
  wire::send(socket_, wire::Probe{});
  failed_ = true;
  wire::Message message = expect_message(socket_);
  failed_ = false;
  if (const auto* activity = std::get_if<Activity>(&message)) {
    waited_at_probe_ = activity->waited;
    return *activity;
  }
  record_outcome(std::move(message));
  return std::nullopt;
}

void Process::record_outcome(wire::Message message) {
  outcome_ = std::get<Outcome>(std::move(message));
  outcome_->usage.output = output_bytes_;
  outcome_->usage.waited = waited_;
  outcome_->usage.held_up = held_up_;
  input_.reset();
}

const Outcome& Process::wait() {
  if (outcome_) return *outcome_;
  failed_ = true;
  record_outcome(expect_message(socket_));
  return *outcome_;
}

const Outcome& Process::stop(std::optional<Limit> breach) {
  if (!outcome_) wire::send(socket_, wire::Stop{});
  wait();
  if (!outcome_->breach) outcome_->breach = breach;
  return *outcome_;
}

Outcome Process::run_to_end(const std::function<void(std::string_view)>& take,
                            const std::function<void()>& each_tick) {
  close_input();
  std::array<char, 65536> buffer;
  for (Ticker ticker; output_open() || !ended();) {
    std::array events{readable(), ending()};
    const bool due = ticker.wait(events);
    if (events[1].revents != 0) wait();
    if (events[0].revents != 0) {
      const std::string_view bytes = read(buffer);
      if (take) take(bytes);
    }
    if (due && each_tick) each_tick();
    if (due) tick();
  }
  return *outcome_;
}

bool Ticker::wait(std::span<pollfd> events, Duration at_most) {
  if (at_most < kTick) {
    const timespec timeout{0, std::chrono::nanoseconds(at_most).count()};
    ::ppoll(events.data(), events.size(), &timeout, nullptr);
  } else {
    ::poll(events.data(), events.size(), kTick.count());
  }
  const Clock::time_point now = Clock::now();
  lap_ = now - std::exchange(now_, now);
  if (now < due_) return false;
  due_ = now + kTick;
  return true;
}

}  // namespace sandbox
