/* Looking into the program's C++ objects, as the Itanium ABI lays them out. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* `methods` is an object's first word. Returns its class's mangled name, or NULL without RTTI. */
const char *object_class(const void *methods);

/* Copies from an address that may be no pointer at all; what cannot be read is zero. Returns false
 * if the system forbids such a look. A system call. */
bool object_peek(const void *address, void *copy, size_t bytes);
