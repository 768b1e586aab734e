/* From what the linker calls a function to what its author does. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>

/* A name that the compiler made up, and that says nothing of where the code came from. */
bool function_is_anonymous(const char *symbol);

/* Demangled, without parameters, template arguments or the suffixes of outlined and cloned code. */
const char *function_readable(const char *symbol, struct arena *texts);

/* For a readable name: whether it is in the namespace of the C++ library or of a runtime. */
bool function_is_in_library(const char *name);

/* The user's function or class that a library's class template, given mangled, was instantiated
 * with: the last, since a loop's body comes after its range. Empty if there is none. */
const char *function_of_class(const char *class_name, struct arena *texts);
