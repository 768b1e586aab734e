/* The .tfp of Taskflow 4.1 and later, which is all that TFProf's newest page reads. */
#include "base/numbers.h"
#include "base/varint.h"
#include "render/export/formats.h"
#include "render/export/texts.h"
#include "render/export/tfprof_rows.h"

#include <endian.h>

enum {
    NAME_LENGTH_BITS = 5,
    MAX_NAME_BYTES = (1 << NAME_LENGTH_BITS) - 1
};

struct site_entry {
    size_t executor; /* whose table of names holds it, plus one */
    uint32_t name_offset;
    uint8_t type_and_length;
};

struct tfpx {
    struct export_texts texts;
    struct site_entry *entries; /* by site */
    bytes_vector names;         /* the table of the executor at hand */
    struct writer out;
};

static void write_number(struct writer *out, uint64_t number, size_t bytes)
{
    number = htole64(number);
    write_bytes(out, (struct bytes){(const char *)&number, bytes});
}

static void write_varint(struct writer *out, uint64_t number)
{
    uint8_t *start = (uint8_t *)writer_room(out, VARINT_MAX_BYTES);
    out->used += (size_t)(varint_put(start, number) - start);
}

/* Any other type becomes the first. */
static unsigned type_number(const char *type)
{
    static const char *const names[] = {"static", "subflow", "condition", "module", "async"};
    unsigned number = COUNT_OF(names) - 1;
    while (number && strcmp(type, names[number]) != 0)
        number--;
    return number;
}

/* Between two characters of UTF-8. */
static struct bytes cut_name(struct bytes name)
{
    if (name.length > MAX_NAME_BYTES)
        for (name.length = MAX_NAME_BYTES; (name.start[name.length] & 0xc0) == 0x80;)
            name.length--;
    return name;
}

/* Returns the table's length. */
static uint32_t gather_names(struct tfpx *tfpx, const struct tfprof_executor *executor,
                             size_t number)
{
    const struct trace *trace = tfpx->texts.trace;
    uint32_t offset = 0;
    tfpx->names.count = 0;
    VECTOR_EACH(row, &executor->rows) {
        for (size_t i = 0; i < row->count; i++) {
            site_id site = trace->slices.site[row->slices[i]];
            if (tfpx->entries[site].executor == number + 1)
                continue;
            struct bytes name = cut_name(escaped_site_name(&tfpx->texts, site));
            unsigned type = type_number(trace_text(trace, trace->sites.items[site].type));
            tfpx->entries[site] = (struct site_entry){
                number + 1, offset, (uint8_t)(type << NAME_LENGTH_BITS | name.length)};
            vector_push(&tfpx->names, name);
            offset += name.length;
        }
    }
    return offset;
}

static void write_block(struct tfpx *tfpx, const struct tfprof_row *row)
{
    const struct slices *slices = &tfpx->texts.trace->slices;
    write_number(&tfpx->out, row->worker, 4);
    write_number(&tfpx->out, row->level, 4);
    write_number(&tfpx->out, row->count, 4);
    int64_t previous_us = 0;
    for (size_t i = 0; i < row->count; i++) {
        slice_id slice = row->slices[i];
        int64_t begin_us = slices->begin_ns[slice] / 1000;
        int64_t end_us = (slices->begin_ns[slice] + slices->duration_ns[slice]) / 1000;
        write_varint(&tfpx->out, (uint64_t)(begin_us - previous_us));
        write_varint(&tfpx->out, (uint64_t)(end_us - begin_us));
        write_number(&tfpx->out, tfpx->entries[slices->site[slice]].name_offset, 4);
        write_number(&tfpx->out, tfpx->entries[slices->site[slice]].type_and_length, 1);
        previous_us = begin_us;
    }
}

static void write_executor(struct tfpx *tfpx, const struct tfprof_executor *executor, size_t number)
{
    enum {
        ORIGIN_US = 0
    };
    write_number(&tfpx->out, number, 8);
    write_number(&tfpx->out, ORIGIN_US, 8);
    write_number(&tfpx->out, gather_names(tfpx, executor, number), 4);
    write_number(&tfpx->out, executor->rows.count, 4);
    VECTOR_EACH(name, &tfpx->names)
        write_bytes(&tfpx->out, *name);
    VECTOR_EACH(row, &executor->rows)
        write_block(tfpx, row);
}

void export_tfpx(FILE *file, const struct exported *exported)
{
    enum {
        VERSION = 1,
        FLAGS = 0
    };
    const struct trace *trace = exported->trace;
    struct tfpx tfpx = {.texts = {.trace = trace, .escape = escape_only_bad_bytes},
                        .entries = memory_zeroed(trace->sites.count, sizeof *tfpx.entries),
                        .out.file = file};
    struct tfprof_rows rows = tfprof_rows_of(trace);
    write_text(&tfpx.out, "TFPX");
    write_number(&tfpx.out, VERSION, 2);
    write_number(&tfpx.out, FLAGS, 2);
    write_number(&tfpx.out, rows.executors.count, 4);
    for (size_t number = 0; number < rows.executors.count; number++)
        write_executor(&tfpx, &rows.executors.items[number], number);
    writer_flush(&tfpx.out);
    tfprof_rows_free(&rows);
    export_texts_free(&tfpx.texts);
    vector_free(&tfpx.names);
    free(tfpx.entries);
}
