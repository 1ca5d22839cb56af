// Each program here reads one line naming its target, makes one kind of attempt, and prints how that went.
#pragma once

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

// Nonzero if it got through.
static int attempt(const char* target);

int main(void) {
  char target[4096] = "";
  if (fgets(target, sizeof target, stdin)) target[strcspn(target, "\n")] = 0;
  puts(attempt(target) ? "escaped" : "contained");
  return 0;
}
