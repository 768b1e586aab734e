#include "render/escape.h"
#include "render/export/dimension_index.h"
#include "render/export/formats.h"
#include "render/export/texts.h"

struct csv {
    const struct trace *trace;
    struct export_texts texts;
    struct dimension_index index;
    struct map column_by_name; /* a dimension's place in `row_by_column`, plus one */
    row_vector row_by_column;  /* for the slice at hand: a row plus one, or 0 */
    struct writer out;
};

static void write_text_field(struct csv *csv, struct bytes text)
{
    write_text(&csv->out, ",");
    write_bytes(&csv->out, text);
}

static void write_string_field(struct csv *csv, string_id id)
{
    write_text_field(csv, id ? escaped_string(&csv->texts, id) : (struct bytes){"", 0});
}

static void write_integer_field(struct csv *csv, int64_t value)
{
    write_text(&csv->out, ",");
    write_integer(&csv->out, value);
}

/* The prefix keeps a dimension apart from a fixed column of the same name. */
static void write_header(struct csv *csv)
{
    write_text(&csv->out, "id,parent,depth,pid,tid,thread,executor,type,name,file,line,"
                          "begin_ns,duration_ns,work_ns,finished");
    const struct dimensions *dimensions = &csv->trace->dimensions;
    for (size_t row = 0; row < dimensions->count; row++) {
        string_id name = dimensions->name[row];
        if (map_get(&csv->column_by_name, name))
            continue;
        vector_push(&csv->row_by_column, 0);
        map_put(&csv->column_by_name, name, (uint32_t)csv->row_by_column.count);
        char *title = memory_printf("args.%s", trace_text(csv->trace, name));
        write_text_field(csv, escaped(&csv->texts, title));
        free(title);
    }
    write_text(&csv->out, "\n");
}

static void write_dimensions(struct csv *csv, slice_id slice)
{
    const row_vector *rows = dimension_rows(&csv->index, slice);
    VECTOR_EACH(row, rows) {
        uint32_t column = map_get(&csv->column_by_name, csv->trace->dimensions.name[*row]) - 1;
        csv->row_by_column.items[column] = *row + 1;
    }
    VECTOR_EACH(link, &csv->row_by_column) {
        write_text(&csv->out, ",");
        if (*link)
            write_dimension_value(&csv->out, &csv->texts, *link - 1);
        *link = 0;
    }
}

static void write_slice(struct csv *csv, slice_id slice)
{
    const struct trace *trace = csv->trace;
    const struct slices *slices = &trace->slices;
    const struct thread *thread = &trace->threads.items[slices->thread[slice]];
    const struct site *site = &trace->sites.items[slices->site[slice]];
    write_integer(&csv->out, slice);
    write_text(&csv->out, ",");
    if (slices->parent[slice] != NO_ID)
        write_integer(&csv->out, slices->parent[slice]);
    write_integer_field(csv, slices->depth[slice]);
    write_integer_field(csv, trace->processes.items[thread->process].pid);
    write_integer_field(csv, thread->tid);
    write_string_field(csv, thread->name);
    write_string_field(csv, thread->executor);
    write_string_field(csv, site->type);
    write_text_field(csv, escaped_site_name(&csv->texts, slices->site[slice]));
    write_string_field(csv, site->file);
    write_text(&csv->out, ",");
    if (site->line)
        write_integer(&csv->out, site->line);
    write_integer_field(csv, slices->begin_ns[slice]);
    write_integer_field(csv, slices->duration_ns[slice]);
    write_integer_field(csv, slices->work_ns[slice]);
    write_text(&csv->out, slices->flags[slice] & SLICE_UNFINISHED ? ",false" : ",true");
    write_dimensions(csv, slice);
    write_text(&csv->out, "\n");
}

void export_csv(FILE *file, const struct exported *exported)
{
    const struct trace *trace = exported->trace;
    struct csv csv = {.trace = trace,
                      .texts = {.trace = trace, .escape = escape_csv},
                      .index = dimension_index_of(trace),
                      .out.file = file};
    write_header(&csv);
    for (slice_id slice = 0; slice < trace->slices.count; slice++)
        if (trace->slices.kind[slice] != SLICE_WITHDRAWN)
            write_slice(&csv, slice);
    writer_flush(&csv.out);
    export_texts_free(&csv.texts);
    dimension_index_free(&csv.index);
    map_free(&csv.column_by_name);
    vector_free(&csv.row_by_column);
}
