#include "analyze/granularity/aggregation.h"

#include "model/ids.h"

#include <inttypes.h>

/* One of several rows with one id. */
struct repeat {
    int64_t id, thread, entry_ns;
    uint32_t row;
};

struct row_index {
    const struct task_table *table;
    struct map last_by_id; /* rows from 1 */
    VECTOR(struct repeat) repeats;
};

static struct repeat repeat_of(const struct task_table *table, int64_t id, uint32_t row)
{
    const struct task_row *task = &table->rows.items[row];
    return (struct repeat){id, table->parties.items[task->runner].id, task->entry_ns, row};
}

static int by_start(const void *left, const void *right)
{
    const struct repeat *a = left;
    const struct repeat *b = right;
    if (a->id != b->id)
        return COMPARE(a->id, b->id);
    return a->thread != b->thread ? COMPARE(a->thread, b->thread)
                                  : COMPARE(a->entry_ns, b->entry_ns);
}

/* The last row of each id is left out of the repeats, so that unique ids cost nothing there. */
static struct row_index index_rows(const struct task_table *table)
{
    struct row_index index = {.table = table};
    for (uint32_t row = 0; row < table->rows.count; row++) {
        int64_t id = table->rows.items[row].id;
        uint32_t earlier = map_get(&index.last_by_id, (uint64_t)id);
        if (earlier)
            vector_push(&index.repeats, repeat_of(table, id, earlier - 1));
        map_put(&index.last_by_id, (uint64_t)id, row + 1);
    }
    vector_sort(&index.repeats, by_start);
    return index;
}

/* Of the executions with the outer's id, the one that began last before the row, on its thread. */
static uint32_t outer_of(const struct row_index *index, uint32_t row)
{
    int64_t id = index->table->rows.items[row].outer_id;
    uint32_t last = id == OUTER_NONE ? NO_ID : map_get(&index->last_by_id, (uint64_t)id) - 1;
    if (last == NO_ID || !index->repeats.count)
        return last;
    struct repeat wanted = repeat_of(index->table, id, row);
    size_t low = 0;
    for (size_t high = index->repeats.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (by_start(&index->repeats.items[middle], &wanted) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    low -= low && index->repeats.items[low - 1].row == row;
    const struct repeat *found = low ? &index->repeats.items[low - 1] : NULL;
    if (!found || found->id != id || found->thread != wanted.thread)
        return last;
    struct repeat rival = repeat_of(index->table, id, last);
    return last != row && by_start(found, &rival) <= 0 && by_start(&rival, &wanted) <= 0
               ? last
               : found->row;
}

static bool folds(const struct task_table *table, const struct task_row *row,
                  const struct task_row *outer)
{
    if (row->scheduling != SCHEDULING_UNKNOWN)
        return row->scheduling == SCHEDULING_INLINE;
    return !(outer->flags & (ROW_IS_THREAD | ROW_IS_WORKER_LOOP)) ||
           (!(row->flags & ROW_RAN_EXEC) &&
            table->parties.items[row->creator].id == table->parties.items[row->runner].id);
}

/* Replaces each row's outer by the row that it ends up in. Returns a row on a cycle, or NO_ID. */
static uint32_t find_homes(const struct task_table *table, uint32_t *links)
{
    enum {
        UNSEEN,
        ON_CHAIN,
        HOUSED
    };
    const struct task_row *rows = table->rows.items;
    uint8_t *states = memory_zeroed(table->rows.count, sizeof *states);
    VECTOR(uint32_t) chain = {0};
    uint32_t on_cycle = NO_ID;
    for (uint32_t first = 0; first < table->rows.count && on_cycle == NO_ID; first++) {
        uint32_t row = first;
        for (; row != NO_ID && states[row] == UNSEEN; row = links[row]) {
            states[row] = ON_CHAIN;
            vector_push(&chain, row);
        }
        if (row != NO_ID && states[row] == ON_CHAIN)
            on_cycle = row;
        while (chain.count) {
            row = vector_pop(&chain);
            uint32_t outer = links[row];
            links[row] =
                outer != NO_ID && folds(table, &rows[row], &rows[outer]) ? links[outer] : row;
            states[row] = HOUSED;
        }
    }
    vector_free(&chain);
    free(states);
    return on_cycle;
}

static bool fold_rows(struct task_table *table, const uint32_t *homes, struct error *error)
{
    struct task_row *rows = table->rows.items;
    for (uint32_t row = 0; row < table->rows.count; row++) {
        int64_t *size = &rows[homes[row]].size;
        if (homes[row] != row && __builtin_add_overflow(*size, rows[row].size, size))
            return error_set(error, "%u: the granularities add up to more than 64 bits hold",
                             rows[row].line);
    }
    size_t kept = 0;
    for (uint32_t row = 0; row < table->rows.count; row++)
        if (homes[row] == row)
            rows[kept++] = rows[row];
    table->rows.count = kept;
    return true;
}

bool aggregate_rows(struct task_table *table, struct aggregation *aggregation, struct error *error)
{
    size_t executed = 0;
    VECTOR_EACH(row, &table->rows)
        if (row->outer_id != OUTER_NEVER_RAN)
            table->rows.items[executed++] = *row;
    table->rows.count = executed;
    vector_free(&table->contexts);

    struct row_index index = index_rows(table);
    uint32_t *links = memory_zeroed(executed, sizeof *links);
    for (uint32_t row = 0; row < executed; row++)
        links[row] = outer_of(&index, row);
    map_free(&index.last_by_id);
    vector_free(&index.repeats);

    uint32_t on_cycle = find_homes(table, links);
    bool ok =
        on_cycle == NO_ID
            ? fold_rows(table, links, error)
            : error_set(error, "%u: task %" PRId64 " is nested in itself: outer tasks form a cycle",
                        table->rows.items[on_cycle].line, table->rows.items[on_cycle].id);
    free(links);
    *aggregation = (struct aggregation){executed, executed - table->rows.count};
    return ok;
}
