#include "judge/server/sign_in/provider.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/clock.hpp"
#include "judge/base/digest.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/url.hpp"
#include "judge/base/words.hpp"
#include "judge/server/log.hpp"

namespace judge::server {
namespace {

constexpr long kProviderSeconds = 20;
constexpr double kClockSkewSeconds = 120;
constexpr const char* kProvidersAnswer = "the provider's answer";

std::string secure_url(const std::string& url, std::string_view what) {
  const base::Url parsed = base::parse_url(url).value_or(base::Url());
  if (parsed.scheme == "https" || (parsed.scheme == "http" && parsed.is_loopback)) return url;
  throw base::UserError(fmt::format("{} must be an https address, not {}", what, base::quote(url)));
}

std::string without_last_slash(const std::string& url) {
  return url.substr(0, url.find_last_not_of('/') + 1);
}

std::string nonce_of(const std::string& verifier) { return base::digest({"nonce", verifier}); }

// Whoever signs in can do nothing about these, so the cause goes to the log too.
template <class Step>
auto blaming_provider(Step step) {
  try {
    return step();
  } catch (const HttpError&) {
    throw;
  } catch (const std::runtime_error& error) {
    log_error("provider_failed", {{"error", error.what()}});
    throw HttpError(
        502, "provider_failed",
        fmt::format("Signing in failed; try again, or tell your instructor. The cause: {}.", error.what()));
  }
}

}  // namespace

void check_provider_settings(const ProviderSettings& settings) {
  if (settings.issuer.empty() && settings.client_id.empty()) return;
  if (settings.issuer.empty() || settings.client_id.empty())
    throw base::UserError("--oidc-issuer and --oidc-client-id go together");
  secure_url(settings.issuer, "--oidc-issuer");
  if (!settings.pages_url.empty()) secure_url(settings.pages_url, "--url");
}

json::value checked_claims(const std::string& id_token, const ProviderSettings& settings,
                           const std::string& nonce) {
  const std::vector<std::string_view> parts = base::split(id_token, '.');
  const std::optional<std::string> payload =
      parts.size() == 3 ? base::from_base64_url(parts[1]) : std::nullopt;
  if (!payload) throw base::UserError("the ID token is not a signed JWT");
  json::value value = base::parse_json(*payload, "the ID token");
  const base::Fields claims(value, "the ID token");
  const Words audience = claims.texts("aud");
  if (without_last_slash(claims.text("iss")) != without_last_slash(settings.issuer))
    claims.fail("iss", "is another issuer");
  if (std::ranges::count(audience, settings.client_id) == 0) claims.fail("aud", "is another client");
  if (claims.text("azp", audience.size() == 1 ? settings.client_id : "") != settings.client_id)
    claims.fail("azp", "is another client");
  if (claims.number("exp").value_or(0) + kClockSkewSeconds < static_cast<double>(base::now_millis()) / 1000)
    claims.fail("exp", "has passed; see that the server's clock is right");
  if (claims.text("nonce") != nonce) claims.fail("nonce", "is that of another sign-in");
  claims.required_text("sub");
  return value;
}

Provider::Provider(ProviderSettings settings)
    : settings_(std::move(settings)), client_({settings_.issuer}, {}, kProviderSeconds) {
  settings_.pages_url = without_last_slash(settings_.pages_url) + "/";
  if (is_set()) secure_url(settings_.pages_url, "--url, the address of the pages,");
}

json::value Provider::ask(const std::string& url, const Strings& headers, const std::string& form) {
  const Reply reply = client_.exchange(form.empty() ? "GET" : "POST", url, form, headers);
  if (reply.status == 200) return base::parse_json(reply.body, kProvidersAnswer);
  if (reply.body.find("invalid_grant") != std::string::npos)
    throw HttpError(401, "sign_in_refused", "This sign-in has expired or was used already. Sign in again.");
  throw base::HostError(fmt::format("{} answered {} {}", url, reply.status, base::quote(reply.body, 200)));
}

Provider::Endpoints Provider::endpoints() {
  if (const std::lock_guard lock(mutex_); endpoints_) return *endpoints_;
  const std::string issuer = without_last_slash(settings_.issuer);
  const json::value answer = ask(issuer + "/.well-known/openid-configuration", {});
  const base::Fields fields(answer, kProvidersAnswer);
  if (without_last_slash(fields.text("issuer")) != issuer)
    fields.fail("issuer", "is " + base::quote(fields.text("issuer")) + ", which --oidc-issuer must be too");
  const auto endpoint = [&](const char* key) { return secure_url(fields.required_text(key), key); };
  const Words methods = fields.texts("token_endpoint_auth_methods_supported");
  const Endpoints found{endpoint("authorization_endpoint"), endpoint("token_endpoint"),
                        fields.find("userinfo_endpoint") != nullptr ? endpoint("userinfo_endpoint") : "",
                        !methods.empty() && std::ranges::count(methods, "client_secret_basic") == 0};
  const std::lock_guard lock(mutex_);
  return endpoints_.emplace(found);
}

SignInStart Provider::start() {
  SignInStart start{blaming_provider([&] { return endpoints().authorization; }), base::random_hex(16),
                    base::random_hex(32)};
  const std::string query =
      base::query_string({{"response_type", "code"},
                          {"client_id", settings_.client_id},
                          {"redirect_uri", settings_.pages_url},
                          {"scope", "openid email profile"},
                          {"state", start.state},
                          {"nonce", nonce_of(start.verifier)},
                          {"code_challenge", base::base64_url(base::sha256(start.verifier))},
                          {"code_challenge_method", "S256"}});
  start.url += start.url.find('?') == std::string::npos ? query : "&" + query.substr(1);
  return start;
}

json::value Provider::redeem(const Endpoints& at, const std::string& code, const std::string& verifier) {
  base::Query form{{"grant_type", "authorization_code"},
                   {"code", code},
                   {"redirect_uri", settings_.pages_url},
                   {"code_verifier", verifier}};
  Strings headers{{"Content-Type", "application/x-www-form-urlencoded"}};
  if (settings_.client_secret.empty() || at.secret_in_body) {
    form.insert({{"client_id", settings_.client_id}, {"client_secret", settings_.client_secret}});
  } else {
    headers["Authorization"] = "Basic " + base::base64(base::percent_encode(settings_.client_id) + ":" +
                                                       base::percent_encode(settings_.client_secret));
  }
  return ask(at.token, headers, base::query_string(form).substr(1));
}

std::string Provider::finish(const std::string& code, const std::string& verifier) {
  return blaming_provider([&] {
    const Endpoints at = endpoints();
    const json::value answer = redeem(at, code, verifier);
    const base::Fields tokens(answer, kProvidersAnswer);
    json::value claims = checked_claims(tokens.required_text("id_token"), settings_, nonce_of(verifier));
    if (!claims.as_object().contains(settings_.claim) && !at.userinfo.empty()) {
      json::value more =
          ask(at.userinfo, {{"Authorization", "Bearer " + tokens.required_text("access_token")}});
      if (base::Fields(more, kProvidersAnswer).text("sub") != claims.at("sub").as_string())
        throw base::HostError("the provider's user information is about someone else");
      claims = std::move(more);
    }
    const base::Fields fields(claims, kProvidersAnswer);
    const json::value* verified = fields.find("email_verified");
    if (settings_.claim == "email" && verified != nullptr && *verified != true && *verified != "true")
      throw HttpError(
          401, "sign_in_refused",
          "The provider has not verified your e-mail address. Verify it there, then sign in again.");
    std::string identity = fields.required_text(settings_.claim);
    if (settings_.claim == "email" && identity.find('@') == std::string::npos)
      fields.fail("email", "is not an address");
    return identity;
  });
}

}  // namespace judge::server
