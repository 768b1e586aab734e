/* Tables kept as one array a field. A table is described by a list macro of X(type, name). New rows
 * are zero unless the count has been lowered, and a column that is rarely written takes almost no
 * memory. */
#pragma once

#include "base/archive.h"
#include "base/prefault.h"

enum {
    COLUMN_STRIDE_ROWS = 1 << 19 /* at each, the pages of the next rows are made ready */
};

#define COLUMN_FIELD_(type, name) type *name;
#define COLUMN_GROW_(type, name)                                                                   \
    table->name = block_grow(table->name, table->capacity * sizeof(type), capacity * sizeof(type));
#define COLUMN_PREFAULT_(type, name)                                                               \
    prefault_if_dense(&pages, table->name + table->count, rows * sizeof(type));
#define COLUMN_ARCHIVE_(type, name)                                                                \
    archive_block(archive, &table->name, table->count * sizeof(type),                              \
                  table->capacity * sizeof(type));

/* For a table's list of columns: copies `row` of `table` to `kept`. */
#define MOVE_ROW(type, name) table->name[kept] = table->name[row];

/* Declares `struct NAME`, NAME_add(), which returns the new row's index, NAME_archive() and
 * NAME_free(). */
#define DECLARE_COLUMNS(name, list)                                                                \
    struct name {                                                                                  \
        size_t count, capacity;                                                                    \
        list(COLUMN_FIELD_)                                                                        \
    };                                                                                             \
    void name##_grow(struct name *table);                                                          \
    void name##_archive(struct archive *archive, struct name *table);                              \
    void name##_free(struct name *table);                                                          \
    static inline uint32_t name##_add(struct name *table)                                          \
    {                                                                                              \
        if (__builtin_expect(                                                                      \
                table->count == table->capacity || table->count % COLUMN_STRIDE_ROWS == 0, 0))     \
            name##_grow(table);                                                                    \
        return (uint32_t)table->count++;                                                           \
    }                                                                                              \
    struct name

#define DEFINE_COLUMNS(name, list)                                                                 \
    void name##_grow(struct name *table)                                                           \
    {                                                                                              \
        if (table->count == table->capacity) {                                                     \
            size_t capacity = table->capacity ? table->capacity * 2 : 64;                          \
            list(COLUMN_GROW_) table->capacity = capacity;                                         \
        }                                                                                          \
        if (table->count < COLUMN_STRIDE_ROWS)                                                     \
            return;                                                                                \
        size_t room = table->capacity - table->count;                                              \
        size_t rows = room < 2 * COLUMN_STRIDE_ROWS ? room : 2 * COLUMN_STRIDE_ROWS;               \
        struct prefault pages = {0};                                                               \
        list(COLUMN_PREFAULT_) prefault_start(&pages);                                             \
    }                                                                                              \
    void name##_archive(struct archive *archive, struct name *table)                               \
    {                                                                                              \
        archive_count(archive, &table->count, &table->capacity);                                   \
        list(COLUMN_ARCHIVE_)                                                                      \
    }                                                                                              \
    void name##_free(struct name *table)                                                           \
    {                                                                                              \
        name##_archive(ARCHIVE_FREEING, table);                                                    \
        *table = (struct name){0};                                                                 \
    }                                                                                              \
    struct name
