#include "model/task_table.h"

#include <string.h>

uint32_t task_table_party(struct task_table *table, int64_t id, const char *class, const char *name)
{
    /* The id nearly always decides. A second party with the same id is filed under its texts. */
    uint64_t key = (uint64_t)id;
    for (uint32_t found; (found = map_get(&table->party_by_hash, key));) {
        const struct party *party = &table->parties.items[found - 1];
        if (party->id == id && strcmp(string_text(&table->strings, party->class), class) == 0 &&
            strcmp(string_text(&table->strings, party->name), name) == 0)
            return found - 1;
        key += ((uint64_t)string_intern(&table->strings, class) << 32 |
                string_intern(&table->strings, name)) *
                   HASH_GOLDEN |
               1;
    }
    struct party party = {id, string_intern(&table->strings, class),
                          string_intern(&table->strings, name)};
    vector_push(&table->parties, party);
    map_put(&table->party_by_hash, key, (uint32_t)table->parties.count);
    return (uint32_t)table->parties.count - 1;
}

void task_table_free(struct task_table *table)
{
    string_table_free(&table->strings);
    vector_free(&table->parties);
    map_free(&table->party_by_hash);
    vector_free(&table->rows);
    vector_free(&table->contexts);
    vector_free(&table->switches);
    vector_free(&table->cpu);
    vector_free(&table->pauses);
}
