#include "render/locks.h"

#include "base/numbers.h"
#include "render/heading.h"
#include "render/site_text.h"

void render_locks(struct output *out, const struct trace *trace, const lock_site_vector *rows)
{
    static const struct column columns[] = {
        SITE_COLUMNS("site"), {"count", "taken"}, {"held_ns", "held"}, {"waited_ns", "waited"}};
    output_begin(out);
    render_heading(out, trace);
    output_blank_line(out);
    if (rows->count || out->format != OUTPUT_TEXT) {
        struct table table = table_begin(out, "sites", columns, COUNT_OF(columns));
        VECTOR_EACH(row, rows)
            table_row(&table,
                      (struct cell[]){SITE_CELLS(out, trace, row->site), cell_integer(row->count),
                                      cell_duration(row->held_ns), cell_duration(row->waited_ns)});
        table_end(&table);
    }
    if (rows->count)
        site_hint(out, trace, rows->items[0].site);
    else
        output_line(out, STYLE_PLAIN, "No lock was taken.");
    render_notes(out, trace, false);
    output_end(out);
}
