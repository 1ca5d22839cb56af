// refuse CALL... -- COMMAND: runs the command with those system calls failing, as a container's filter has
// them.
#include <errno.h>
#include <seccomp.h>
#include <string.h>
#include <unistd.h>

int main(int count, char** words) {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  int at = 1;
  for (; at < count && strcmp(words[at], "--") != 0; at++) {
    if (seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), seccomp_syscall_resolve_name(words[at]), 0) != 0)
      return 125;
  }
  if (at + 1 >= count || seccomp_load(filter) != 0) return 125;
  execvp(words[at + 1], words + at + 1);
  return 127;
}
