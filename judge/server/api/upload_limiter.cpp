#include "judge/server/api/upload_limiter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/server/http/message.hpp"

namespace judge::server {

UploadLimiter::Permit UploadLimiter::admit(const std::string& user, std::uint64_t bytes,
                                           Clock::time_point now) {
  constexpr Clock::duration minute = std::chrono::minutes(1);
  const std::lock_guard lock(mutex_);
  Account& account = accounts_[user];
  const Clock::time_point free_at = std::max(account.free_at, now) + minute / per_minute_;
  if (free_at > now + minute) {
    throw HttpError(
        429, "rate_limited",
        fmt::format("That is more than {} {} a minute; wait a little, then try again.", per_minute_, noun_));
  }
  if (account.bytes + bytes > bytes_at_once_) {
    throw HttpError(429, "rate_limited",
                    fmt::format("You have too many {} under way; let them finish, then try again.", noun_));
  }
  account = {free_at, account.bytes + bytes};
  return {&account, [this, bytes](void* entry) {
            const std::lock_guard again(mutex_);
            static_cast<Account*>(entry)->bytes -= bytes;
          }};
}

}  // namespace judge::server
