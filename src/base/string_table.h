/* Keeps each distinct string once. Equal strings have equal ids, ids are dense, and 0 is the empty
 * string. A zero-filled table is ready to use. */
#pragma once

#include "base/arena.h"
#include "base/map.h"

typedef uint32_t string_id;

struct string_table {
    VECTOR(const char *) texts;
    struct map by_hash;
    struct arena arena;
};

/* The string ends after `length` bytes, or at a zero byte before that. */
string_id string_intern_bytes(struct string_table *table, const char *bytes, size_t length);
string_id string_intern(struct string_table *table, const char *text);
/* Returns 0 when the table does not hold the string. */
string_id string_find(const struct string_table *table, const char *text);
void string_table_free(struct string_table *table);
void string_table_archive(struct archive *archive, struct string_table *table);

/* Valid as long as the table is. */
static inline const char *string_text(const struct string_table *table, string_id id)
{
    return id ? table->texts.items[id] : "";
}
