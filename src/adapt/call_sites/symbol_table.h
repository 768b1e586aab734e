/* The names of functions in the running program, read from its files. Slow, so remember them. */
#pragma once

#include <stddef.h>

struct code_owner {
    const void *module; /* the same for all addresses of one ELF file; NULL if there is none */
    const char *path;   /* empty for the program itself */
    char symbol[4096];  /* mangled, and cut if longer; empty if the file does not say */
};

void symbol_table_look_up(const void *address, struct code_owner *owner);
