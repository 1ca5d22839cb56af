// Signing in through an OpenID Connect provider: the authorisation code flow, with PKCE.
//
// The daemon keeps nothing between the two steps. The browser's tab keeps the state and the verifier, and the
// nonce is the verifier's hash, so a code is of use only to the tab that asked for it. The ID token comes
// straight from the provider's token endpoint, over TLS. That proves who issued it, as OpenID Connect Core
// allows in section 3.1.3.7, so its signature is not checked: the keys would come by the same channel.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "judge/base/json.hpp"
#include "judge/server/client/client.hpp"

namespace judge::server {

struct ProviderSettings {
  std::string issuer;  // empty if there is no provider
  std::string client_id;
  std::string client_secret;  // empty for a public client
  std::string claim = "email";
  std::string pages_url;  // where the provider sends the browser back to
};

// Throws UserError if one is missing, or an address is neither https nor on this machine.
void check_provider_settings(const ProviderSettings& settings);

struct SignInStart {
  std::string url;
  std::string state;
  std::string verifier;
};

// Thread-safe. The methods throw HttpError: 401 if the provider does not vouch for the user, 502 if it fails.
class Provider {
 public:
  explicit Provider(ProviderSettings settings);

  bool is_set() const { return !settings_.issuer.empty(); }

  SignInStart start();

  // The value of the claim that names the user.
  std::string finish(const std::string& code, const std::string& verifier);

 private:
  struct Endpoints {
    std::string authorization;
    std::string token;
    std::string userinfo;
    bool secret_in_body = false;
  };

  Endpoints endpoints();
  json::value ask(const std::string& url, const Strings& headers, const std::string& form = {});
  json::value redeem(const Endpoints& at, const std::string& code, const std::string& verifier);

  ProviderSettings settings_;
  Client client_;
  std::mutex mutex_;
  std::optional<Endpoints> endpoints_;
};

// The claims of an ID token that this client asked for with that nonce, and that has not expired. Throws
// UserError otherwise.
json::value checked_claims(const std::string& id_token, const ProviderSettings& settings,
                           const std::string& nonce);

}  // namespace judge::server
