#include "squeeze.h"

#include <stdlib.h>
#include <string.h>

char* squeeze(const char* text) {
  char* squeezed = malloc(strlen(text) + 1);
  size_t size = 0;
  for (; *text != '\0'; ++text) {
    if (size == 0 || squeezed[size - 1] != *text) squeezed[size++] = *text;
  }
  squeezed[size] = '\0';
  return squeezed;
}
