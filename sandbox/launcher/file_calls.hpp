// The calls on files that Landlock cannot confine or redirect. The supervisor makes them for the program, and
// only in its working folder.
#pragma once

#include <linux/seccomp.h>

#include "sandbox/launcher/confinement.hpp"

namespace sandbox {

// Both return the call's result, or minus its error number.

// Opens a file without a name, whichever folder was asked for: C's tmpfile() knows only /tmp.
long open_unnamed_file(const Workspace& workspace, int listener, const seccomp_notif& request);

// Carries out chmod, fchmod or fchmodat. On a file outside the working folder it succeeds and does nothing.
long change_mode(const Workspace& workspace, const seccomp_notif& request);

}  // namespace sandbox
