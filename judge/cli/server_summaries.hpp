// The commands that `judge` lists in its help, and hands over to judge-server.
#pragma once

#include <array>

namespace judge::cli {

struct Summary {
  const char* name;
  const char* text;
};

inline constexpr Summary kServe{"serve", "Run the daemon: web pages, an API, a queue and workers"};
inline constexpr Summary kSubmit{"submit", "Send a submission to a daemon, and watch its verdicts arrive"};
inline constexpr Summary kAdmin{"admin",
                                "Run a course on a daemon: packs, roster, deadlines, rejudges, grades"};
inline constexpr Summary kUser{"user", "Add a daemon's users, and renew or revoke their tokens"};
inline constexpr Summary kWorker{"worker", "Judge for a daemon on another machine, through NATS"};
inline constexpr Summary kBackup{"backup", "Copy a daemon's data, while it runs"};
inline constexpr std::array kSummaries{kServe, kSubmit, kAdmin, kUser, kWorker, kBackup};

}  // namespace judge::cli
