#include "base/string_table.h"

#include "base/archive.h"

/* Leaves in `key` where the string is, or belongs. Strings with one hash take successive keys. */
static string_id look_up(const struct string_table *table, const char *bytes, size_t length,
                         uint64_t *key)
{
    for (*key = hash_bytes(0, bytes, length);; ++*key) {
        string_id id = map_get(&table->by_hash, *key);
        if (!id)
            return 0;
        const char *text = table->texts.items[id];
        if (strncmp(text, bytes, length) == 0 && !text[length])
            return id;
    }
}

string_id string_intern_bytes(struct string_table *table, const char *bytes, size_t length)
{
    length = length ? strnlen(bytes, length) : 0;
    if (!length)
        return 0;
    uint64_t key;
    string_id id = look_up(table, bytes, length, &key);
    if (id)
        return id;
    vector_cover(&table->texts, 0);
    id = (string_id)table->texts.count;
    vector_push(&table->texts, arena_copy(&table->arena, bytes, length));
    map_put(&table->by_hash, key, id);
    return id;
}

string_id string_intern(struct string_table *table, const char *text)
{
    return string_intern_bytes(table, text, strlen(text));
}

string_id string_find(const struct string_table *table, const char *text)
{
    uint64_t key;
    return look_up(table, text, strlen(text), &key);
}

void string_table_free(struct string_table *table)
{
    vector_free(&table->texts);
    map_free(&table->by_hash);
    arena_free(&table->arena);
}

void string_table_archive(struct archive *archive, struct string_table *table)
{
    if (archive == ARCHIVE_FREEING) {
        string_table_free(table);
        return;
    }
    bool is_reading = archive_is_reading(archive);
    if (is_reading)
        *table = (struct string_table){0};
    size_t count = table->texts.count;
    archive_value(archive, &count);
    for (size_t id = 1; id < count; id++) {
        size_t length = is_reading ? 0 : strlen(table->texts.items[id]);
        archive_value(archive, &length);
        if (is_reading) {
            vector_cover(&table->texts, id);
            table->texts.items[id] = arena_allocate(&table->arena, length + 1);
        }
        archive_bytes(archive, (char *)table->texts.items[id], length);
    }
    map_archive(archive, &table->by_hash);
}
