/* This process's file in the recording. Apart from creating it, every call is thread-safe and takes
 * no lock. No descriptor stays open. The first failure stops the whole process's recording, so that
 * what was kept has no holes. */
#pragma once

#include "format/layout.h"
#include "format/record.h"

#include <stdbool.h>
#include <stddef.h>

/* NULL until the file exists. */
extern struct process_header *process_file_header;

/* Growing a file past the limit raises SIGXFSZ, which would kill the program. Sets errno. */
bool within_size_limit(uint64_t bytes);

/* `directory` is an absolute path. Leaves the clock fields to the caller. */
bool process_file_create(const char *directory);
/* In a fork's child: lets go of the parent's file. */
void process_file_abandon(void);

/* Only the adapters see exec and _exit. Without them, a fork's child counts as having ended cleanly
 * until its first record, since until then it has nothing to lose. */
void process_file_presume_exec(void);

static inline bool process_file_stopped(void)
{
    return atomic_load_explicit(&process_file_header->stop_errno, memory_order_relaxed);
}

/* A new CHUNK_BUFFER, or NULL. */
struct chunk_header *process_file_map_buffer(void);
/* Appends the header as a chunk of that kind, with the bytes that follow it in memory. */
bool process_file_append(const struct chunk_header *chunk, enum chunk_kind kind);
bool process_file_append_record(const struct record *record);

/* Keeps a recent pair in the header, so that ticks convert to time even after a kill. */
void process_file_offer_clock(struct clock_pair now);
