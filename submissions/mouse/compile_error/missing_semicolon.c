#include <stdio.h>

int main(void) {
  puts("NONE")
  return 0;
}
