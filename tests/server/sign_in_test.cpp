#include <gtest/gtest.h>

#include "judge/base/clock.hpp"
#include "judge/base/digest.hpp"
#include "judge/server/sign_in/provider.hpp"

namespace judge::server {
namespace {

TEST(IdToken, MustBeThisIssuersForThisClientAndSignInAndNotExpired) {
  const ProviderSettings settings{.issuer = "https://login.example.edu", .client_id = "judge"};
  const auto check = [&](const json::object& changes) {
    json::object claims{{"iss", settings.issuer},
                        {"aud", "judge"},
                        {"sub", "1"},
                        {"nonce", "n"},
                        {"exp", base::now_millis() / 1000 + 60}};
    for (const auto& change : changes) claims[change.key()] = change.value();
    return checked_claims("e30." + base::base64_url(base::to_json_text(claims)) + ".c2ln", settings, "n");
  };
  EXPECT_EQ(check({}).at("sub"), "1");
  EXPECT_EQ(check({{"aud", json::array{"judge", "other"}}, {"azp", "judge"}}).at("sub"), "1");
  const json::array faults =
      base::parse_json(
          R"([{"iss": "https://login.example.com"}, {"aud": "other"}, {"aud": ["judge", "other"]},
      {"azp": "other"}, {"exp": 1000}, {"exp": null}, {"nonce": "m"}, {"nonce": null}, {"sub": null}])",
          "faults")
          .as_array();
  for (const json::value& fault : faults)
    EXPECT_THROW(check(fault.as_object()), base::UserError) << base::to_json_text(fault);
  for (const char* token : {"", "a.b", "a.!.c", "e30.e30."})
    EXPECT_THROW(checked_claims(token, settings, "n"), base::UserError);
}

}  // namespace
}  // namespace judge::server
