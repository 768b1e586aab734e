/* The file that a command names, and whether the recorder can get into it. */
#pragma once

#include "base/error.h"

/* Searches PATH as a shell does. Returns a path to free, or NULL. */
char *program_find(const char *name, struct error *error);

/* A sentence, to free, on why this program cannot be recorded whole; or NULL. */
char *program_obstacle(const char *path);
