#include "load/tgp/files.h"

#include "load/tgp/csv_rows.h"

#include <string.h>

enum task_column {
    COLUMN_ID,
    COLUMN_CLASS,
    COLUMN_OUTER,
    COLUMN_EXECUTION,
    COLUMN_CREATOR, /* id, class and name */
    COLUMN_RUNNER = COLUMN_CREATOR + 3,
    COLUMN_EXECUTOR = COLUMN_RUNNER + 3, /* id and class */
    COLUMN_ENTRY = COLUMN_EXECUTOR + 2,
    COLUMN_EXIT,
    COLUMN_SIZE,
    COLUMN_FLAGS,
};

static bool read_party(struct task_table *table, const struct csv_row *row, size_t column,
                       uint32_t *party)
{
    int64_t id;
    if (!csv_integer(row, column, &id))
        return false;
    *party = task_table_party(table, id, row->fields[column + 1],
                              column == COLUMN_EXECUTOR ? "" : row->fields[column + 2]);
    return true;
}

static bool spells(const char *text, const char *word)
{
    return (*text | ' ') == *word && (!text[1] || strcasecmp(text, word) == 0);
}

static bool read_flags(const struct csv_row *row, uint8_t *flags)
{
    for (size_t flag = 0; flag < ROW_FLAG_COLUMNS; flag++) {
        const char *text = row->fields[COLUMN_FLAGS + flag];
        if (spells(text, "true"))
            *flags |= (uint8_t)(1U << flag);
        else if (!spells(text, "false"))
            return csv_reject(row, COLUMN_FLAGS + flag, "where there should be T or F");
    }
    if (strcmp(row->fields[COLUMN_CLASS], "java.util.concurrent.ThreadPoolExecutor$Worker") == 0)
        *flags |= ROW_IS_WORKER_LOOP;
    return true;
}

static bool add_task(void *context, const struct csv_row *row)
{
    struct task_table *table = context;
    struct task_row task = {.class = string_intern(&table->strings, row->fields[COLUMN_CLASS]),
                            .line = row->line};
    int64_t execution;
    if (!(csv_integer(row, COLUMN_ID, &task.id) && csv_integer(row, COLUMN_OUTER, &task.outer_id) &&
          csv_integer(row, COLUMN_EXECUTION, &execution) &&
          read_party(table, row, COLUMN_CREATOR, &task.creator) &&
          read_party(table, row, COLUMN_RUNNER, &task.runner) &&
          read_party(table, row, COLUMN_EXECUTOR, &task.executor) &&
          csv_timestamp(row, COLUMN_ENTRY, &task.entry_ns) &&
          csv_timestamp(row, COLUMN_EXIT, &task.exit_ns) &&
          csv_integer(row, COLUMN_SIZE, &task.size) && read_flags(row, &task.flags)))
        return false;
    task.execution = (int32_t)execution;
    if (task.execution != execution)
        return csv_reject(row, COLUMN_EXECUTION, "which does not fit in 32 bits");
    if (task.size < 0 && row_has_run(&task))
        return csv_reject(row, COLUMN_SIZE, "but a granularity cannot be negative");
    vector_push(&table->rows, task);
    return true;
}

bool tgp_read_tasks(struct task_table *table, const char *path, struct error *error)
{
    return csv_read_rows(path, TASK_HEADINGS, add_task, table, error);
}

static bool add_measurement(measurement_vector *series, const struct csv_row *row, size_t values)
{
    struct measurement measurement = {0};
    bool ok = csv_timestamp(row, 0, &measurement.time_ns);
    for (size_t i = 0; ok && i < values; i++)
        ok = csv_real(row, i + 1, &measurement.values[i]);
    vector_push(series, measurement);
    return ok;
}

static bool add_switches(void *series, const struct csv_row *row)
{
    return add_measurement(series, row, 1);
}

static bool add_cpu(void *series, const struct csv_row *row)
{
    return add_measurement(series, row, 2);
}

bool tgp_read_switches(struct task_table *table, const char *path, struct error *error)
{
    return csv_read_rows(path, "Timestamp*,Context switches", add_switches, &table->switches,
                         error);
}

bool tgp_read_cpu(struct task_table *table, const char *path, struct error *error)
{
    return csv_read_rows(path, "Timestamp*,*@(user|usr)*,*@(kernel|sys)*", add_cpu, &table->cpu,
                         error);
}

struct pairing {
    struct task_table *table;
    bool is_open;
    int64_t begin_ns;
    size_t unpaired;
};

static bool add_pause_line(void *context, const struct csv_row *row)
{
    struct pairing *pairing = context;
    bool starts = strncasecmp(row->fields[0], "start", strlen("start")) == 0;
    if (!starts && strncasecmp(row->fields[0], "end", strlen("end")) != 0)
        return csv_reject(row, 0, "where there should be Start GC or End GC");
    int64_t time_ns;
    if (!csv_timestamp(row, 1, &time_ns))
        return false;
    pairing->unpaired += starts == pairing->is_open;
    if (!starts && pairing->is_open)
        vector_push(&pairing->table->pauses, (struct pause){pairing->begin_ns, time_ns});
    pairing->is_open = starts;
    pairing->begin_ns = time_ns;
    return true;
}

bool tgp_read_pauses(struct task_table *table, const char *path, size_t *unpaired,
                     struct error *error)
{
    struct pairing pairing = {.table = table};
    bool ok = csv_read_rows(path, "Event,Timestamp*", add_pause_line, &pairing, error);
    *unpaired = pairing.unpaired + pairing.is_open;
    return ok;
}
