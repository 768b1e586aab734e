/* The bytes of a file or a pipe, unpacked if they begin as gzip or zstd does. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* Small buffers let a fuzzer's short inputs cross their ends. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define BUFFER_KIB(count) ((count) << 3)
#else
#define BUFFER_KIB(count) ((count) << 10)
#endif

/* "-" is standard input. `progress` may be NULL. Returns NULL on failure. */
struct source *source_open(const char *path, void (*progress)(double fraction),
                           struct error *error);
void source_close(struct source *source);

/* Leaves a length of 0 only at the end. */
bool source_read(struct source *source, char *out, size_t room, size_t *length,
                 struct error *error);

bool source_is_packed(const struct source *source);
/* After the end: whether that came in the middle of packed data. */
bool source_is_cut_off(const struct source *source);
