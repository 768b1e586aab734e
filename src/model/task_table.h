/* A run as tgp describes it: a row for each execution of a task, measurements over time, and the
 * pauses for garbage collection. It comes from tgp's files or from a trace. */
#pragma once

#include "base/string_table.h"

#include <stdbool.h>

#define TASK_HEADINGS                                                                              \
    "ID,Class,Outer Task ID,Execution N.,Creation thread ID,Creation thread class,"                \
    "Creation thread name,Execution thread ID,Execution thread class,Execution thread name,"       \
    "Executor ID,Executor class,Entry execution time,Exit execution time,Granularity,"             \
    "Is Thread,Is Runnable,Is Callable,Is ForkJoinTask,Is run() executed,Is call() executed,"      \
    "Is exec() executed"

/* In the order of their columns. */
enum row_flag {
    ROW_IS_THREAD = 1,
    ROW_IS_RUNNABLE = 2,
    ROW_IS_CALLABLE = 4,
    ROW_IS_FORK_JOIN = 8,
    ROW_RAN_RUN = 16,
    ROW_RAN_CALL = 32,
    ROW_RAN_EXEC = 64,
    ROW_IS_WORKER_LOOP = 128, /* a pool's, which is as good as a thread; it has no column */
};

enum {
    ROW_FLAG_COLUMNS = 7,
    OUTER_NONE = 0,
    OUTER_NEVER_RAN = -1,
};

enum row_scheduling {
    SCHEDULING_UNKNOWN, /* tgp's files do not say it reliably */
    SCHEDULING_INLINE,
    SCHEDULING_HANDED_OVER,
};

/* A thread, or an executor, which has no name. */
struct party {
    int64_t id;
    string_id class, name;
};

struct task_row {
    int64_t id, outer_id;
    int64_t entry_ns, exit_ns; /* negative if it never ran */
    int64_t size;              /* not negative if it ran */
    string_id class;
    int32_t execution;
    uint32_t creator, runner, executor; /* among the parties */
    uint32_t line;                      /* in its file */
    uint8_t flags, scheduling;
};

/* Empty where there is none. */
struct row_contexts {
    string_id created_in, submitted_in, executed_in;
};

struct measurement {
    int64_t time_ns;
    double values[2]; /* context switches and 0; or user and kernel CPU use, out of 100 */
};

struct pause {
    int64_t begin_ns, end_ns;
};

typedef VECTOR(struct measurement) measurement_vector;

/* A zero-filled table is empty. Nothing in it is in any order. */
struct task_table {
    struct string_table strings;
    VECTOR(struct party) parties;
    struct map party_by_hash;
    VECTOR(struct task_row) rows;
    VECTOR(struct row_contexts) contexts; /* by row; empty unless the trace has some */
    measurement_vector switches, cpu;
    VECTOR(struct pause) pauses;
};

uint32_t task_table_party(struct task_table *table, int64_t id, const char *class,
                          const char *name);
void task_table_free(struct task_table *table);

static inline bool row_has_run(const struct task_row *row)
{
    return row->entry_ns >= 0 && row->exit_ns >= 0;
}
