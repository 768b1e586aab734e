/* Keeps a structure of vectors in a directory, and brings it back with its large blocks mapped.
 * One function lists a structure's parts, and serves for writing, reading and freeing. The bytes
 * are those in memory, so only the same build may read them. */
#pragma once

#include "base/vector.h"

#include <stdbool.h>
#include <stdint.h>

struct archive;

/* Frees the parts. */
#define ARCHIVE_FREEING ((struct archive *)NULL)

typedef void archive_function(struct archive *archive, void *structure);

/* The directory is empty. Writing changes nothing in the structure. */
bool archive_write(int directory, uint64_t label, archive_function *list_parts, void *structure);
/* Fails, and leaves the structure alone, unless all is there and has that label. */
bool archive_read(int directory, uint64_t label, archive_function *list_parts, void *structure);
/* The room that it would take on disk, at most. */
uint64_t archive_measure(archive_function *list_parts, void *structure);

/* The same in memory, for another process. The caller frees the parcel. */
typedef VECTOR(char) parcel;
parcel archive_pack(archive_function *list_parts, void *structure);
void archive_unpack(archive_function *list_parts, void *structure, const char *packed);

bool archive_is_reading(const struct archive *archive);

void archive_bytes(struct archive *archive, void *bytes, size_t count);
#define archive_value(archive, value) archive_bytes(archive, value, sizeof *(value))

/* What is read has no room to spare. `block` is the address of a pointer. */
void archive_count(struct archive *archive, size_t *count, size_t *capacity);
void archive_block(struct archive *archive, void *block, size_t used_bytes, size_t capacity_bytes);

void archive_items(struct archive *archive, void *items, size_t *count, size_t *capacity,
                   size_t item_bytes);
#define archive_vector(archive, vector)                                                            \
    archive_items(archive, &(vector)->items, &(vector)->count, &(vector)->capacity,                \
                  sizeof *(vector)->items)
