// What every judging in one process shares: slots, languages, toolchains, and the builds made so far.
// Thread-safe. Its calls take leases, so the caller must hold none.
#pragma once

#include <atomic>
#include <memory>

#include "judge/base/memo.hpp"
#include "judge/engine/build/compile.hpp"
#include "judge/engine/cache/cache.hpp"

namespace judge::engine {

class Resources {
 public:
  Resources(SlotOptions options, bool use_cache, std::size_t expected_builds);
  Resources(const Resources&) = delete;
  Resources& operator=(const Resources&) = delete;
  ~Resources();

  Slots& slots() { return slots_; }
  const model::Languages& languages() const { return languages_; }

  // Of builds and results. Where the user's is unwanted or unwritable, a temporary one.
  const Cache& cache() const { return cache_; }
  const Cache& user_cache() const { return user_cache_; }

  // This build of the judge, and the tier asked for: what is remembered under one is not used under another.
  const std::string& context() const { return context_; }

  // Opens a sandbox if none is open yet, and names its tier.
  std::string sandbox_tier() { return std::string(sandbox::tier_name(Lease(slots_).sandbox().tier())); }

  // Throws MissingToolchain.
  const Toolchain& toolchain(const model::Language& language);
  bool is_installed(const model::Language& language);

  // From the cache if it is there. Throws CompileError or MissingToolchain.
  Executable build(const Program& program, const model::PackLimits& limits);

  // One of the pack's own programs, and a hash of all that it is built from. Throw PackError.
  Executable build_pack_program(const model::Pack& pack, const fs::path& path);
  std::string pack_program_fingerprint(const model::Pack& pack, const fs::path& path);

  // Of a file or folder; a file is read again only when it has changed.
  std::string fingerprint(const fs::path& path);

  base::Memo<Seconds>& time_limits() { return time_limits_; }

 private:
  fs::path precompiled_header(const Program& program, const Toolchain& toolchain);

  model::Languages languages_;
  Cache user_cache_;
  std::optional<base::TempDir> temporary_;
  Cache cache_;
  std::string context_;
  std::size_t expected_builds_;
  std::atomic<std::size_t> builds_ = 0;
  std::atomic<std::size_t> header_uses_ = 0;
  base::Memo<std::variant<Toolchain, std::string>> toolchains_;  // or why there is none
  base::Memo<bool> tested_again_;
  base::Memo<std::string> fingerprints_;
  base::Memo<Seconds> time_limits_;
  std::mutex header_mutex_;
  std::map<std::string, fs::path> headers_;
  Slots slots_;
};

}  // namespace judge::engine
