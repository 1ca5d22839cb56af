// The two ways to keep a program from the host's files. In both, the program sees the same things: an empty
// working folder to write in, its inputs beside that, and the system's programs and libraries. Only
// namespaces can give it a /tmp as well.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sandbox/fd.hpp"
#include "sandbox/job.hpp"
#include "sandbox/launcher/filter.hpp"
#include "sandbox/tree.hpp"
#include "sandbox/wire.hpp"

namespace sandbox {

// The files that one run can see. The run's supervisor creates and destroys it.
class Workspace {
 public:
  virtual ~Workspace() = default;

  // Confines the calling process. Called in the program's process, before it gives up its privileges.
  virtual void enter() = 0;

  // The scratch space in use, including the deleted files that these processes still hold.
  virtual TreeSize scratch_used(const std::vector<int>& processes) const = 0;

  // The bytes that can still be written in the working folder before its disk is full.
  virtual std::uint64_t disk_room() const { return UINT64_MAX; }

  Fd work_folder;
  std::string work_path;  // its path as the program sees it
  Fd proc;                // a /proc that shows the program
};

// What a launcher sets up once.
class Confinement {
 public:
  virtual ~Confinement() = default;
  virtual std::unique_ptr<Workspace> make_workspace(const Job& job) const = 0;

  wire::Ready traits;
  FilterNeeds filter_needs;
  int clone_flags = 0;  // for each run's supervisor
};

// `folder` is the launcher's own. Both throw Error where the kernel refuses.
std::unique_ptr<Confinement> confine_by_namespaces(const std::string& folder, bool as_nobody);
std::unique_ptr<Confinement> confine_by_landlock(const std::string& folder, bool as_nobody, int most_abi);

}  // namespace sandbox
