/* How a stretch of code is named to the user. */
#pragma once

#include "model/graph.h"
#include "render/site_text.h"

/* "sort.c:88 to 97 (main)", "main up to sort.c:82". Lasts until output_end(). */
const char *stretch_label(struct output *out, const struct trace *trace,
                          const struct stretch *stretch);

/* "the command `gzip x`" if the stretch is all of a program that another started, or a part between
 * its own children; else NULL. There are then no lines to name. */
const char *command_label(struct output *out, const struct trace *trace,
                          const struct stretch *stretch);

/* A stretch in a table. `line` is 0 at the program's start, and `end_line` at a task's end. */
#define STRETCH_COLUMNS(title)                                                                     \
    {"label", title}, {"file", NULL}, {"line", NULL}, {"end_file", NULL}, {"end_line", NULL},      \
        {"function", NULL},                                                                        \
    {                                                                                              \
        "name", NULL                                                                               \
    }
#define STRETCH_CELLS(out, trace, stretch)                                                         \
    cell_text(stretch_label(out, trace, stretch)), STRETCH_PLACE_CELLS(trace, stretch)
/* The same without the label. */
#define STRETCH_PLACE_CELLS(trace, stretch)                                                        \
    cell_text(site_file(trace, stretch_anchor(stretch))),                                          \
        cell_integer((trace)->sites.items[stretch_begin(stretch)].line),                           \
        (stretch)->to ? cell_text(site_file(trace, (stretch)->to)) : cell_none(),                  \
        cell_integer((trace)->sites.items[(stretch)->to].line),                                    \
        cell_text(trace_text(trace, (trace)->sites.items[stretch_anchor(stretch)].function)),      \
        cell_text(trace_text(                                                                      \
            trace,                                                                                 \
            (trace)->sites.items[(stretch)->region ? (stretch)->region : (stretch)->site].name))

/* Where it begins; or where it ends, if it begins with the program. */
static inline site_id stretch_anchor(const struct stretch *stretch)
{
    return stretch_begin(stretch) ? stretch_begin(stretch) : stretch->to;
}
