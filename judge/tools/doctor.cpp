#include "judge/tools/doctor.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include "judge/base/parallel.hpp"
#include "judge/base/places.hpp"
#include "judge/base/words.hpp"
#include "judge/engine/build/toolchain.hpp"

namespace judge {

std::vector<Diagnosis> diagnose_tiers() {
  std::vector<Diagnosis> tiers;
  for (const sandbox::Tier tier : {sandbox::Tier::namespaces, sandbox::Tier::landlock}) {
    Diagnosis& diagnosis =
        tiers.emplace_back(Diagnosis{std::string(sandbox::tier_name(tier)), true, "works"});
    try {
      sandbox::Sandbox::open({helper_path("judge-launcher"), tier});
    } catch (const sandbox::Error& error) {
      diagnosis = {diagnosis.name, false, error.what()};
    }
  }
  return tiers;
}

std::vector<Diagnosis> diagnose_protections(Workshop& workshop) {
  Lease lease(workshop.slots());
  const sandbox::wire::Ready& traits = lease.sandbox().traits();
  const bool namespaces = lease.sandbox().tier() == sandbox::Tier::namespaces;
  const char* signals = traits.landlock_abi >= 6 ? "Landlock keeps signals and tracing inside"
                                                 : "seccomp keeps signals inside; no tracing";
  rlimit stack{};
  ::getrlimit(RLIMIT_STACK, &stack);
  const bool capped = stack.rlim_max != RLIM_INFINITY;
  return {{"files", true,
           namespaces ? "a root of its own, read-only but for scratch space"
                      : fmt::format("Landlock (ABI {}): only system folders and its own can be opened",
                                    traits.landlock_abi)},
          {"network", true, namespaces ? "an empty network namespace, and no sockets" : "no sockets"},
          {"processes", true, namespaces ? "PID and IPC namespaces of its own" : signals},
          {"system calls", true, "a seccomp allow-list"},
          {"user", true, traits.as_guest ? "nobody, without capabilities" : "your own, without capabilities"},
          {"limits", true, "CPU and wall time, resident memory, output, threads, open files, scratch space"},
          {"stack", !capped,
           capped ? fmt::format("capped at {}, so deep recursion may crash; raise `ulimit -Hs`",
                                format_bytes(stack.rlim_max))
                  : "as large as the memory limit"},
          {"cache", workshop.lasting_cache().writable(),
           cache_folder().string() +
               (workshop.lasting_cache().writable() ? "" : " cannot be written; set XDG_CACHE_HOME")}};
}

std::vector<Diagnosis> diagnose_languages(Engine& engine) {
  const std::vector<Language>& languages = engine.languages().all();
  std::vector<Diagnosis> found(languages.size());
  for_each_parallel(languages.size(), engine.jobs(), [&](std::size_t i) {
    try {
      const Toolchain& toolchain = engine.workshop().toolchain(languages[i]);
      if (!toolchain.just_proved) prove_toolchain(languages[i], toolchain, engine.workshop().slots());
      found[i] = {languages[i].id, true,
                  fmt::format("{} ({})", toolchain.version, toolchain.programs.begin()->second)};
    } catch (const MissingToolchain& error) {
      found[i] = {languages[i].id, false, error.what()};
    }
  });
  return found;
}

}  // namespace judge
