// Lets a supervisor that is root act on files as its program does.
#pragma once

#include <sys/fsuid.h>

#include "sandbox/tree.hpp"

namespace sandbox {

// While this object lives, the supervisor accesses files as the guest user that the program runs as. That
// lets it read the program's /proc entries, for which root in a container may lack CAP_SYS_PTRACE.
class AccessAsNobody {
 public:
  explicit AccessAsNobody(bool as_nobody) : as_nobody_(as_nobody) { set_access_id(kNobody); }
  AccessAsNobody(const AccessAsNobody&) = delete;
  AccessAsNobody& operator=(const AccessAsNobody&) = delete;
  ~AccessAsNobody() { set_access_id(0); }

 private:
  void set_access_id(unsigned id) const {
    if (!as_nobody_) return;
    ::setfsgid(id);
    ::setfsuid(id);
  }
  bool as_nobody_;
};

}  // namespace sandbox
