#include "render/tgp_files.h"

#include "base/numbers.h"
#include "render/escape.h"

#include <inttypes.h>
#include <string.h>

/* With its comma. A million rows make printf the slowest step. */
static void put_integer(FILE *file, int64_t value)
{
    char text[24];
    char *start = text + sizeof text;
    *--start = ',';
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do
        *--start = (char)('0' + rest % 10);
    while (rest /= 10);
    if (value < 0)
        *--start = '-';
    fwrite_unlocked(start, 1, (size_t)(text + sizeof text - start), file);
}

struct text_writer {
    FILE *file;
    const struct task_table *table;
    uint32_t *plain_lengths; /* by string; 0 for one that may need escaping */
};

static uint32_t *plain_lengths_of(const struct string_table *strings)
{
    uint32_t *lengths = memory_zeroed(strings->texts.count + 1, sizeof *lengths);
    for (string_id id = 1; id < strings->texts.count; id++) {
        const char *text = string_text(strings, id);
        size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                     "0123456789 .:$_/-");
        lengths[id] = text[length] || *text == '-' ? 0 : (uint32_t)length;
    }
    return lengths;
}

static void put_text(const struct text_writer *writer, string_id id)
{
    const char *text = string_text(&writer->table->strings, id);
    if (writer->plain_lengths[id])
        fwrite_unlocked(text, 1, writer->plain_lengths[id], writer->file);
    else
        escape_csv(writer->file, text);
    putc_unlocked(',', writer->file);
}

static void put_party(const struct text_writer *writer, uint32_t index, bool with_name)
{
    const struct party *party = &writer->table->parties.items[index];
    put_integer(writer->file, party->id);
    put_text(writer, party->class);
    if (with_name)
        put_text(writer, party->name);
}

void tgp_write_tasks(FILE *file, const struct task_table *table)
{
    fputs(TASK_HEADINGS "\n", file);
    struct text_writer writer = {file, table, plain_lengths_of(&table->strings)};
    VECTOR_EACH(row, &table->rows) {
        put_integer(file, row->id);
        put_text(&writer, row->class);
        put_integer(file, row->outer_id);
        put_integer(file, row->execution);
        put_party(&writer, row->creator, true);
        put_party(&writer, row->runner, true);
        put_party(&writer, row->executor, false);
        put_integer(file, row->entry_ns);
        put_integer(file, row->exit_ns);
        put_integer(file, row->size);
        for (int flag = 0; flag < ROW_FLAG_COLUMNS; flag++) {
            putc_unlocked(row->flags >> flag & 1 ? 'T' : 'F', file);
            putc_unlocked(flag + 1 < ROW_FLAG_COLUMNS ? ',' : '\n', file);
        }
    }
    free(writer.plain_lengths);
}

void tgp_write_contexts(FILE *file, const struct task_table *table)
{
    fputs("ID,Class,Execution N.,Calling Context (init),Calling Context (submit),"
          "Calling Context (exec)\n",
          file);
    struct text_writer writer = {file, table, plain_lengths_of(&table->strings)};
    const struct task_row *row = table->rows.items;
    VECTOR_EACH(contexts, &table->contexts) {
        put_integer(file, row->id);
        put_text(&writer, row->class);
        put_integer(file, row++->execution);
        string_id moments[] = {contexts->created_in, contexts->submitted_in, contexts->executed_in};
        for (size_t i = 0; i < COUNT_OF(moments); i++) {
            escape_csv(file, moments[i] ? string_text(&table->strings, moments[i]) : "null");
            putc_unlocked(i + 1 < COUNT_OF(moments) ? ',' : '\n', file);
        }
    }
    free(writer.plain_lengths);
}

void tgp_write_switches(FILE *file, const struct task_table *table)
{
    fputs("Timestamp (ns),Context Switches\n", file);
    VECTOR_EACH(each, &table->switches)
        fprintf(file, "%" PRId64 ",%.12g\n", each->time_ns, each->values[0]);
}

static void write_cpu(FILE *file, const struct task_table *table, const char *kernel)
{
    fprintf(file, "Timestamp (ns),CPU utilization (user),CPU utilization (%s)\n", kernel);
    VECTOR_EACH(each, &table->cpu)
        fprintf(file, "%" PRId64 ",%.12g,%.12g\n", each->time_ns, each->values[0], each->values[1]);
}

void tgp_write_cpu(FILE *file, const struct task_table *table)
{
    write_cpu(file, table, "kernel");
}

void tgp_write_filtered_cpu(FILE *file, const struct task_table *table)
{
    write_cpu(file, table, "system");
}

void tgp_write_pauses(FILE *file, const struct task_table *table)
{
    VECTOR_EACH(pause, &table->pauses)
        fprintf(file, "Start GC,%" PRId64 "\nEnd GC,%" PRId64 "\n", pause->begin_ns, pause->end_ns);
}
