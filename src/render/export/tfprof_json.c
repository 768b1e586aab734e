#include "render/escape.h"
#include "render/export/formats.h"
#include "render/export/texts.h"
#include "render/export/tfprof_rows.h"

static void write_row(struct writer *out, struct export_texts *texts, const struct tfprof_row *row)
{
    const struct slices *slices = &texts->trace->slices;
    write_text(out, "{\"worker\":");
    write_integer(out, row->worker);
    write_text(out, ",\"level\":");
    write_integer(out, row->level);
    write_text(out, ",\"data\":[");
    for (size_t i = 0; i < row->count; i++) {
        slice_id slice = row->slices[i];
        if (i)
            write_text(out, ",");
        write_text(out, "\n{\"span\":[");
        write_microseconds(out, slices->begin_ns[slice]);
        write_text(out, ",");
        write_microseconds(out, slices->begin_ns[slice] + slices->duration_ns[slice]);
        write_text(out, "],\"name\":");
        write_bytes(out, escaped_site_name(texts, slices->site[slice]));
        write_text(out, ",\"type\":");
        write_bytes(out,
                    escaped_string(texts, texts->trace->sites.items[slices->site[slice]].type));
        write_text(out, "}");
    }
    write_text(out, "]}");
}

void export_tfprof_json(FILE *file, const struct exported *exported)
{
    struct export_texts texts = {.trace = exported->trace, .escape = escape_json};
    struct tfprof_rows rows = tfprof_rows_of(exported->trace);
    struct writer out = {.file = file};
    write_text(&out, rows.executors.count ? "[" : "[{}");
    for (size_t number = 0; number < rows.executors.count; number++) {
        const struct tfprof_executor *executor = &rows.executors.items[number];
        write_text(&out, number ? ",\n{\"executor\":\"" : "\n{\"executor\":\"");
        write_integer(&out, (int64_t)number);
        write_text(&out, "\",\"data\":[");
        VECTOR_EACH(row, &executor->rows) {
            write_text(&out, row == executor->rows.items ? "\n" : ",\n");
            write_row(&out, &texts, row);
        }
        write_text(&out, "]}");
    }
    write_text(&out, "\n]\n");
    writer_flush(&out);
    tfprof_rows_free(&rows);
    export_texts_free(&texts);
}
