#include "squeeze.h"

#include <string.h>

char* squeeze(const char* text) { return strdup(text); }
