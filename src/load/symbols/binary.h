/* Looks addresses up in one ELF file and its debug information. Never uses the network. */
#pragma once

#include "base/arena.h"
#include "format/record.h"

struct binary;

/* Strings are empty, and the line is 0, where nothing is known. */
struct source_place {
    const char *file, *function;
    uint32_t line;
};

/* NULL if the file cannot be read, or no longer has that build id. */
struct binary *binary_open(const char *path, const char *build_id);
/* Accepts NULL. */
void binary_close(struct binary *binary);

/* `site` is a RECORD_SITE with an address. The result's strings are kept in `texts`. */
struct source_place binary_look_up(struct binary *binary, const struct record *site,
                                   struct arena *texts);
