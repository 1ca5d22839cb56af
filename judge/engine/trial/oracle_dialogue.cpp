#include <array>
#include <ctime>

#include "judge/base/words.hpp"
#include "judge/engine/trial/dialogue.hpp"
#include "judge/engine/trial/outbox.hpp"

namespace judge::engine {
namespace {

sandbox::Duration thread_cpu_time() {
  timespec time{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

class OracleDialogue {
 public:
  OracleDialogue(const DialogueContext& context, oracles::Oracle& oracle, sandbox::Duration oracle_time)
      : context_(context),
        program_(context.submission),
        oracle_(oracle),
        outbox_(program_),
        oracle_deadline_(thread_cpu_time() + oracle_time) {}

  Evidence run() {
    consult([&] { oracle_.open(reply_); });
    send_reply();
    while (!settled_ && (program_.output_open() || !program_.ended())) step();
    evidence_.outcome = program_.stop();
    // A crash can cut a line short, so a last line without its newline counts only after a clean exit.
    if (!settled_ && !oracle_.ruling() && evidence_.outcome.exited_with(0)) hear_bytes("\n");
    evidence_.ruling = oracle_.ruling();
    if (!evidence_.ruling) evidence_.awaited = oracle_.awaited();
    evidence_.unfinished_line = base::trim(partial_).substr(0, 200);
    context_.transcript.add(Transcript::kSubmission, evidence_.unfinished_line);
    return std::move(evidence_);
  }

 private:
  void step() {
    std::array events{outbox_.full() ? pollfd{-1, 0, 0} : program_.readable(), program_.ending(),
                      outbox_.event()};
    const bool due = ticker_.wait(events);
    if (events[0].revents != 0) {
      quiet_ = false;
      hear_bytes(program_.read(buffer_));
    }
    if (events[1].revents != 0) program_.wait();
    if (events[2].revents != 0 || program_.ended()) outbox_.flush();
    if (due && !settled_) tick();
  }

  template <class Call>
  void consult(Call call) {
    try {
      call();
    } catch (const std::exception& error) {
      evidence_.oracle_failure = std::string("The oracle failed: ") + error.what();
      settled_ = true;
    }
  }

  void hear_bytes(std::string_view bytes) {
    while (!bytes.empty() && !settled_ && !oracle_.ruling()) {
      const std::size_t end = bytes.find('\n');
      if (end == std::string_view::npos) {
        partial_.append(bytes);
        break;
      }
      hear_line(partial_.empty() ? bytes.substr(0, end + 1) : partial_.append(bytes.substr(0, end + 1)));
      partial_.clear();
      bytes.remove_prefix(end + 1);
    }
    send_reply();
  }

  void hear_line(std::string_view line) {
    const std::string_view words = base::trim(line);
    if (words.empty()) return;
    context_.transcript.add(Transcript::kSubmission, line);
    consult([&] { oracle_.hear(words, reply_); });
    note_reply();
    if (oracle_.ruling()) evidence_.heard_at = ticker_.now();
    if (!evidence_.earned) evidence_.earned_at = ticker_.now();
    evidence_.earned = oracle_.earned();
  }

  void note_reply() {
    context_.transcript.add(Transcript::kJudge, std::string_view(reply_).substr(noted_));
    noted_ = reply_.size();
  }

  void send_reply() {
    note_reply();
    if (!reply_.empty()) outbox_.send(reply_);
    reply_.clear();
    noted_ = 0;
    if (!oracle_.ruling() || outbox_.closing()) return;
    if (oracle_.ruling()->kind != oracles::Ruling::Kind::accepted) {
      settled_ = true;
      return;
    }
    program_.lift_output_limit();
    outbox_.close();
  }

  void tick() {
    context_.each_tick();
    program_.tick();
    if (thread_cpu_time() > oracle_deadline_) {
      evidence_.oracle_failure = "The oracle went over its own time limit.";
      settled_ = true;
    }
    const auto activity = std::exchange(quiet_, true) && !oracle_.ruling() ? program_.probe() : std::nullopt;
    const bool stuck = activity && activity->blocked && (outbox_.full() || !program_.has_unread_output());
    if (!watch_.is_stalled(stuck ? std::optional(activity->switches) : std::nullopt)) return;
    evidence_.stall = activity->writing ? Evidence::Stall::unread : Evidence::Stall::idle;
    settled_ = true;
  }

  const DialogueContext& context_;
  sandbox::Process& program_;
  oracles::Oracle& oracle_;
  Outbox outbox_;
  sandbox::Duration oracle_deadline_;
  sandbox::Ticker ticker_;
  StallWatch watch_;
  Evidence evidence_;
  std::array<char, 65536> buffer_;
  std::string partial_;  // bounded by the output limit
  std::string reply_;
  std::size_t noted_ = 0;  // how much of the reply is in the transcript
  bool quiet_ = true;
  bool settled_ = false;  // nothing that the program does now can change the verdict
};

}  // namespace

Evidence talk_to_oracle(const DialogueContext& context, oracles::Oracle& oracle,
                        sandbox::Duration oracle_time) {
  return OracleDialogue(context, oracle, oracle_time).run();
}

}  // namespace judge::engine
