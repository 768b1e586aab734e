/* From what the linker calls a function to what its author does. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>

/* A name that the compiler made up, and that says nothing of where the code came from. */
bool function_is_anonymous(const char *symbol);

/* Demangled, without parameters, template arguments or the suffixes of outlined and cloned code. */
const char *function_readable(const char *symbol, struct arena *texts);
