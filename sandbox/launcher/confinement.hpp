// The two ways to keep a program from the host's files. Both show it the same picture: an empty working
// folder to write in, its inputs beside that, and the system's programs and libraries.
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

// One run's surroundings, made and unmade by its supervisor.
class Cell {
 public:
  virtual ~Cell() = default;

  // In the program's process, before it gives up its privileges.
  virtual void enter() = 0;

  // What lies in scratch space, with the deleted files that these processes still hold.
  virtual TreeSize scratch_used(const std::vector<int>& processes) const = 0;

  Fd box;                // the working folder
  std::string box_path;  // as the program names it
  Fd proc;               // a /proc that shows the program
};

// What a launcher sets up once.
class Confinement {
 public:
  virtual ~Confinement() = default;
  virtual std::unique_ptr<Cell> make_cell(const Job& job) const = 0;

  wire::Ready traits;
  FilterNeeds filter_needs;
  int clone_flags = 0;  // for each run's supervisor
};

// `folder` is the launcher's own. Both throw Error where the kernel refuses.
std::unique_ptr<Confinement> confine_by_namespaces(const std::string& folder, bool as_guest);
std::unique_ptr<Confinement> confine_by_landlock(const std::string& folder, bool as_guest, int most_abi);

}  // namespace sandbox
