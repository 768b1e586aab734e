/* How a site is named to the user. */
#pragma once

#include "model/trace.h"
#include "render/table.h"

/* "sort.c:88 (fill_array)", with the site's own name in front if it has one. Without debug
 * information: "fill_array (sort+0x12a0)". Lasts until output_end(). */
const char *site_label(struct output *out, const struct trace *trace, site_id site);

/* A site in a table: its label, and in CSV and JSON its parts too. Site 0 is "main", 0. */
#define SITE_COLUMNS(title)                                                                        \
    {"label", title}, {"file", NULL}, {"line", NULL}, {"function", NULL}, {"name", NULL},          \
    {                                                                                              \
        "type", "type"                                                                             \
    }
#define SITE_CELLS(out, trace, site)                                                               \
    cell_text(site_label(out, trace, site)), cell_text(site_file(trace, site)),                    \
        cell_integer((trace)->sites.items[site].line),                                             \
        cell_text(trace_text(trace, (trace)->sites.items[site].function)),                         \
        cell_text(trace_text(trace, (trace)->sites.items[site].name)),                             \
        cell_text(trace_text(trace, (trace)->sites.items[site].type))

/* As a label has it. */
const char *site_function(const struct trace *trace, const struct site *site);

/* Its source file, or else its address. */
const char *site_file(const struct trace *trace, site_id site);

/* If the site has no line, says how to get one, and returns true. */
bool site_hint(struct output *out, const struct trace *trace, site_id site);
