/* Large blocks (base/memory.h) that are mapped from files, so that they may exceed memory and
 * outlive the process. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    MAPPED_BLOCK_BYTES = 2 << 20 /* a smaller block is on the heap */
};

/* Once the large blocks in memory have that much room in all, any that grows moves to a file.
 * `open_file` gives one that has no name, or -1 to leave the block in memory. */
void blocks_spill_beyond(size_t budget_bytes, int (*open_file)(size_t bytes));

/* Whether any block is in such a file now. */
bool blocks_have_spilled(void);

/* Makes a file, for its owner alone, that starts with those bytes of a large block. A block that is
 * in a file already gives that file the name, and goes on as a copy. Others may read the block
 * meanwhile. Sets errno on failure. */
bool block_save(const void *block, size_t bytes, int directory, const char *name);

/* A large block that starts as a copy of the file, which must not change. */
__attribute__((returns_nonnull)) void *block_map(int file, size_t bytes);
