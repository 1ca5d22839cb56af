#include <gmock/gmock.h>

#include "judge/server/api/upload_limiter.hpp"
#include "judge/server/client/client.hpp"

namespace judge::server {
namespace {

TEST(UploadLimiter, AMinutesUploadsMayComeAtOnceAndThenOneByOne) {
  UploadLimiter upload_limiter(3, 100);
  const auto now = UploadLimiter::Clock::now();
  for (int i = 0; i < 3; ++i) upload_limiter.admit("a", 100, now);
  EXPECT_THROW(upload_limiter.admit("a", 1, now + std::chrono::seconds(19)), HttpError);
  upload_limiter.admit("a", 1, now + std::chrono::seconds(20));
  const UploadLimiter::Permit held = upload_limiter.admit("b", 60, now);
  EXPECT_THROW(upload_limiter.admit("b", 60, now), HttpError);
}

TEST(Client, KnowsLoopbackFromItsLookalikes) {
  for (const char* url : {"http://127.0.0.1:80", "http://LOCALHOST/x", "http://[::1]:1"}) {
    EXPECT_TRUE(is_loopback_url(url)) << url;
  }
  for (const char* url : {"http://127.example.edu", "http://localhost@example.edu", "nonsense"}) {
    EXPECT_FALSE(is_loopback_url(url)) << url;
  }
}

}  // namespace
}  // namespace judge::server
