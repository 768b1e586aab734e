/* Keeps what is slow to work out from a file, in $XDG_CACHE_HOME/strandprof. Only its owner can
 * read it, and it stays under $STRANDPROF_CACHE_GB. Where it cannot be used, nothing is ever found.
 */
#pragma once

#include "base/archive.h"

struct cache_key {
    const char *path;
    uint64_t stamp; /* changes when the file does; 0 if nothing may be kept */
};

/* `part` tells apart what is kept for one file. It is a short word. */
bool cache_fetch(struct cache_key key, const char *part, archive_function *list_parts,
                 void *structure);
void cache_keep(struct cache_key key, const char *part, archive_function *list_parts,
                void *structure);

double cache_cap_bytes(void);

/* Removes what is old, or was made from files that are gone. */
void cache_tidy(void);

/* For blocks_spill_beyond(). */
int cache_open_scratch_file(size_t bytes);
