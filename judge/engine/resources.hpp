// What every judging in one process shares: slots, languages, toolchains, and the builds made so far.
// Thread-safe. Its calls take leases, so the caller must hold none.
#pragma once

#include <atomic>
#include <memory>

#include "judge/base/memo.hpp"
#include "judge/engine/build/compile.hpp"
#include "judge/engine/cache/cache.hpp"

namespace judge {

class Workshop {
 public:
  Workshop(SlotOptions options, bool use_cache, std::size_t expected_builds);
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;
  ~Workshop();

  Slots& slots() { return slots_; }
  const Languages& languages() const { return languages_; }

  // Of builds and results. Where the user's is unwanted or unwritable, a temporary one.
  const Cache& cache() const { return cache_; }
  const Cache& lasting_cache() const { return lasting_cache_; }

  // This build of the judge, and the tier asked for: what is remembered under one is not used under another.
  const std::string& context() const { return context_; }

  // Opens a sandbox if none is open yet, and names its tier.
  std::string sandbox_tier() { return std::string(sandbox::tier_name(Lease(slots_).sandbox().tier())); }

  // Throws MissingToolchain.
  const Toolchain& toolchain(const Language& language);
  bool is_installed(const Language& language);

  // From the cache if it is there. Throws CompileError or MissingToolchain.
  Executable build(const Program& program, const PackLimits& limits);

  // One of the pack's own programs, and a hash of all that it is built from. Throw PackError.
  Executable build_pack_program(const Pack& pack, const fs::path& path);
  std::string pack_program_fingerprint(const Pack& pack, const fs::path& path);

  // Of a file or folder; a file is read again only when it has changed.
  std::string fingerprint(const fs::path& path);

  Memo<Seconds>& time_limits() { return time_limits_; }

 private:
  fs::path precompiled_header(const Program& program, const Toolchain& toolchain);

  Languages languages_;
  Cache lasting_cache_;
  std::optional<TempDir> passing_;
  Cache cache_;
  std::string context_;
  std::size_t expected_builds_;
  std::atomic<std::size_t> builds_ = 0;
  std::atomic<std::size_t> header_uses_ = 0;
  Memo<std::variant<Toolchain, std::string>> toolchains_;  // or why there is none
  Memo<bool> proved_again_;
  Memo<std::string> fingerprints_;
  Memo<Seconds> time_limits_;
  std::mutex header_mutex_;
  std::map<std::string, fs::path> headers_;
  Slots slots_;
};

}  // namespace judge
